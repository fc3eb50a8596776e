#pragma once

#include <filesystem>
#include <string>
#include <vector>

/// Which files of a folder are part of its game. Hidden ones, and editors' swap and backup files, are not.
/// Lists are in order of name, so that ids do not depend on the file system.
namespace passerby::content {

using Paths = std::vector<std::filesystem::path>;

bool is_passed_over(const std::string& name);
std::filesystem::path below(const std::filesystem::path& folder, const char* name);
std::string script_name(const std::filesystem::path& file, const std::filesystem::path& scripts_folder);

Paths script_files(const std::filesystem::path& game);
Paths test_files(const std::filesystem::path& game);
/// Tests too. Of a game's folder, only those in its `scripts`.
Paths scripts_within(const std::filesystem::path& folder);
Paths language_files(const std::filesystem::path& game);
Paths data_files(const std::filesystem::path& game);
/// With any JSON that lies among the maps.
Paths map_files(const std::filesystem::path& game);

struct Sources {
  Paths files;
  Paths folders;
};

enum class Depth : bool { top, all };
/// Whatever their endings, and in no order. It follows no link, and leaves out what it may not read.
Sources contents_of(const std::filesystem::path& folder, Depth depth);

/// All that a change to could change the running game.
Sources sources_of(const std::filesystem::path& game);

}  // namespace passerby::content
