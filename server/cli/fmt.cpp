#include <fmt/core.h>
#include <fstream>
#include <iostream>

#include "base/unicode.hpp"
#include "cli/commands.hpp"
#include "content/game.hpp"
#include "content/game_files.hpp"
#include "runtime/files.hpp"
#include "tools/formatter/formatter.hpp"

namespace passerby::cli {

namespace {

namespace fs = std::filesystem;

/// That of the game which the script lies in. Standard input belongs to the game in this folder.
LegacyEncoding encoding_of(const std::string& path) {
  const std::optional<fs::path> scripts = path == "-" ? "scripts" : content::scripts_folder_above(path);
  // Other wrong settings are left to `check`.
  Diagnostics of_settings;
  return content::load_settings(scripts ? content::below(*scripts, "../config/server.json") : "",
                                content::Overrides::from_environment(), of_settings)
      .encoding;
}

/// Whether it was in order already.
bool format_file(const std::string& path, bool only_checks) {
  const bool is_piped = path == "-";
  if (!is_piped && !fs::is_regular_file(path)) throw SourceError({path}, "there is no such file");
  const std::string before =
      is_piped ? std::string(std::istreambuf_iterator(std::cin), {}) : runtime::read_whole_file(path);
  const std::string after = tools::format_file_contents(path, before, encoding_of(path));
  if (is_piped && !only_checks) {
    std::cout << after;
  } else if (after != before) {
    if (!only_checks) replace_file(path, after);
    fmt::print("{}\n", unicode::printable(path));
  }
  return after == before;
}

}  // namespace

void replace_file(const fs::path& path, const std::string& bytes) {
  const fs::path real = fs::weakly_canonical(path);
  const fs::path draft = real.parent_path() / ("." + real.filename().string() + ".new");
  if (!(std::ofstream(draft, std::ios::binary) << bytes << std::flush)) {
    std::error_code absent;
    fs::remove(draft, absent);
    throw SourceError({path}, "cannot write beside the file");
  }
  if (fs::exists(real)) fs::permissions(draft, fs::status(real).permissions());
  fs::rename(draft, real);
}

Exit format(const FormatOptions& options) {
  Diagnostics diagnostics;
  bool all_in_order = true;
  for (const std::string& path : options.paths) {
    const content::Paths files =
        fs::is_directory(path) ? content::scripts_within(path) : content::Paths{path};
    for (const fs::path& file : files)
      diagnostics.attempt([&] { all_in_order &= format_file(file, options.only_checks); });
  }
  report(diagnostics);
  return diagnostics.has_errors() || (options.only_checks && !all_in_order) ? Exit::failure : Exit::success;
}

}  // namespace passerby::cli
