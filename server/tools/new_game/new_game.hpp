#pragma once

#include <filesystem>

namespace passerby::tools {

/// Writes the files of template/. Throws `std::runtime_error` if the folder has anything in it but hidden
/// files.
void write_new_game(const std::filesystem::path& folder);

}  // namespace passerby::tools
