#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "sim/definitions/content.hpp"

// Finds the lines of a game: the texts that its players may read.
namespace passerby::content {

struct GameLine {
  std::string msgid;
  /// Files, with a line's number where that is known.
  std::vector<std::string> references;
  /// Otherwise it looks like a key, and stays in a file only if somebody has translated it there.
  bool is_prose = false;
};

/// The server's and the browser client's own.
std::vector<std::string> engine_lines();
/// Those and the catalogue's, which clients put into their language by themselves.
std::vector<GameLine> public_lines(const sim::Content& content);
/// Each once, in the order of the files. `game` is the folder that references start from.
std::vector<GameLine> all_lines(const sim::Content& content, const std::filesystem::path& game);

}  // namespace passerby::content
