#pragma once

#include <filesystem>
#include <vector>

namespace passerby::tools {

/// Writes the files of template/. Throws `std::runtime_error` if the folder has anything in it but hidden
/// files.
void write_new_game(const std::filesystem::path& folder);

/// Into a game. Gives the files that it has left alone, because their owner may have changed them.
std::vector<std::string> write_editor_files(const std::filesystem::path& folder);

}  // namespace passerby::tools
