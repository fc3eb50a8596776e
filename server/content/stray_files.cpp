#include "content/stray_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <iterator>

#include "base/spelling.hpp"
#include "base/unicode.hpp"
#include "content/game_files.hpp"

namespace passerby::content {
namespace {

namespace fs = std::filesystem;

constexpr std::array map_endings{".tmx", ".tmj"};
constexpr std::array data_endings{".json", ".jsonc", ".json5", ".yaml", ".yml",  ".toml", ".ini",  ".cfg",
                                  ".conf", ".csv",   ".tsv",   ".xml",  ".xlsx", ".lua",  ".world"};
constexpr std::array harmless_endings{".bak", ".old", ".orig", ".rej", ".swo", ".swp", ".tmp", ".md"};
constexpr std::array harmless_names{"thumbs.db", "desktop.ini"};
constexpr std::array document_stems{"readme", "license", "licence"};
/// How the names of plain text files for people begin.
constexpr std::array note_beginnings{"readme",      "licen",  "copying", "credit", "author",
                                     "attribution", "notice", "note",    "todo",   "change"};

template <class Words>
bool is_among(const std::string& word, const Words& words) {
  return std::ranges::count(words, word) > 0;
}

/// A file's name in small letters, without the ending that a Windows editor adds.
struct FileName {
  explicit FileName(const fs::path& file) {
    std::string name = unicode::fold(unicode::printable(file.filename().string()));
    if (name.ends_with(".txt")) name.resize(name.size() - 4);
    stem = fs::path(name).stem();
    ending = fs::path(name).extension();
  }

  [[nodiscard]] bool is_harmless() const {
    // Vim tries a folder out with a file that is named by a number.
    const bool is_number = ending.empty() && stem.find_first_not_of("0123456789") == std::string::npos;
    return is_number || (stem + ending).ends_with('~') || is_among(ending, harmless_endings) ||
           is_among(stem + ending, harmless_names) ||
           (is_among(stem, document_stems) && !is_script_or_map() && !is_among(ending, data_endings));
  }

  [[nodiscard]] bool is_script_or_map() const { return ending == ".npc" || is_among(ending, map_endings); }

  [[nodiscard]] bool may_be_plain_data() const {
    return ending.empty() &&
           std::ranges::none_of(note_beginnings, [&](const char* word) { return stem.starts_with(word); });
  }

  std::string stem;
  std::string ending;
};

class StrayFiles {
 public:
  StrayFiles(const fs::path& game, fs::path data, Loading& loading)
      : game_(game),
        data_(std::move(data)),
        config_(below(game, "config")),
        diagnostics_(loading.diagnostics) {
    for (const auto* paths : {&loading.sources, &loading.other_files}) {
      for (const std::string& path : *paths) read_.insert(fs::absolute(path).lexically_normal());
    }
    // The game's tables are among its sources even where they are absent.
    for (const fs::path path : loading.sources) {
      if (path.parent_path() == config_ && !loading.other_files.contains(path)) tables_.insert(path.stem());
    }
    for (const char* table : {"server", "art"}) tables_.insert(table);
  }

  void warn() {
    for (const fs::path& file : contents_of(below(game_, "scripts"), Depth::all).files) {
      if (file.extension() != ".npc" && !FileName(file).is_harmless())
        warn_of(file, misplaced(file).value_or("a script's name ends in '.npc'"));
    }
    for (const fs::path& file : contents_of(config_, Depth::all).files) look_in_config(file);
    Sources top = contents_of(game_, Depth::top);
    for (const fs::path& file : top.files) look_outside(file);
    std::ranges::sort(top.folders);
    Paths further_off;
    for (const fs::path& folder : top.folders) {
      const std::string name = folder.filename();
      if (name == "config" || name == "scripts") continue;
      if (Guess(unicode::printable(name)).consider("config").consider("scripts").consider("maps").found()) {
        for (const fs::path& file : contents_of(folder, Depth::all).files) look_outside(file);
      } else if (!is_left_out(folder)) {
        std::ranges::copy(scripts_and_maps_in(folder), std::back_inserter(further_off));
      }
    }
    look_further_off(further_off);
  }

 private:
  static constexpr int deepest_level = 8;
  static constexpr std::size_t most_entries_in_a_folder = 2'000;
  static constexpr std::size_t most_entries_in_all = 20'000;

  [[nodiscard]] bool is_left_out(const fs::path& folder) const {
    const std::string name = folder.filename();
    std::error_code absent;
    return is_passed_over(name) || name == "node_modules" || name == "build" ||
           fs::is_symlink(folder, absent) || fs::equivalent(folder, data_, absent) ||
           fs::equivalent(folder, game_ / data_, absent);
  }

  /// None if the folder holds another game, whose they may be, or is too big to tell.
  Paths scripts_and_maps_in(const fs::path& folder) {
    Paths found;
    std::size_t entries = 0;
    std::error_code unreadable;
    constexpr auto options = fs::directory_options::skip_permission_denied;
    for (fs::recursive_directory_iterator entry(folder, options, unreadable), end; entry != end;
         entry.increment(unreadable)) {
      if (++entries > most_entries_in_a_folder || ++entries_seen_ > most_entries_in_all) return {};
      const fs::path path = entry->path();
      if (!entry->is_directory(unreadable)) {
        if (!is_passed_over(path.filename()) && FileName(path).is_script_or_map()) found.push_back(path);
      } else if (path.filename() == "maps" && path.parent_path().filename() == "config") {
        return {};
      } else if (entry.depth() + 1 >= deepest_level || is_left_out(path)) {
        entry.disable_recursion_pending();
      }
    }
    return found;
  }

  void look_further_off(const Paths& files) {
    if (files.empty()) return;
    // The game may have links to them.
    std::set<fs::path> linked;
    std::error_code absent;
    for (const Paths& own : {script_files(game_), test_files(game_), map_files(game_)}) {
      for (const fs::path& file : own) linked.insert(fs::canonical(file, absent));
    }
    for (const fs::path& file : files) {
      if (!linked.contains(fs::canonical(file, absent))) look_outside(file);
    }
  }

  /// Why not, if it is a script, a map or a table by its name.
  [[nodiscard]] std::optional<std::string> misplaced(const fs::path& file) const {
    const FileName name(file);
    if (name.ending == ".npc") return "a script lies below scripts/, and its name ends in '.npc'";
    if (is_among(name.ending, map_endings))
      return "a map lies in config/maps/ itself, and its name ends in '.tmx', '.tmj' or '.json'";
    if (tables_.contains(name.stem) && (name.ending.empty() || is_among(name.ending, data_endings)))
      return fmt::format("the game reads only config/{}.json", name.stem);
    return std::nullopt;
  }

  void look_outside(const fs::path& file) {
    if (const std::optional<std::string> why = misplaced(file); why && file.has_extension())
      warn_of(file, *why);
  }

  void look_in_config(const fs::path& file) {
    const FileName name(file);
    const bool is_beside_tables = file.parent_path() == config_;
    const bool is_table = is_beside_tables && file.extension() == ".json" && tables_.contains(file.stem());
    // A map that has errors may have named it.
    const bool may_be_meant = had_errors_ && !is_beside_tables &&
                              (file.extension() == ".json" || file.parent_path() == config_ / "maps");
    if (is_table || may_be_meant || name.is_harmless()) return;
    if (name.ending == ".po")
      return warn_of(file, "translations lie in config/languages/ itself, and their name ends in '.po'");
    if (*file.lexically_relative(config_).begin() == "data")
      return warn_of(
          file, "a data file lies in config/data/ itself, and its name ends in '.json', '.csv' or '.tsv'");
    if (const std::optional<std::string> why = misplaced(file)) return warn_of(file, *why);
    if (!is_among(name.ending, data_endings) && !(is_beside_tables && name.may_be_plain_data())) return;
    if (!is_beside_tables) return warn_of(file, "it is no map of config/maps/, and no map names it");
    const std::string hint = Guess(name.stem).consider_all(tables_).hint();
    warn_of(file, hint.empty() ? fmt::format("config/ has only {}.json", fmt::join(tables_, ".json, "))
                               : "config/ has no file of that name" + hint);
  }

  void warn_of(const fs::path& file, const std::string& why) {
    if (!read_.contains(fs::absolute(file).lexically_normal()))
      diagnostics_.warning({file.lexically_normal()}, "this is passed over, since " + why);
  }

  fs::path game_;
  fs::path data_;
  fs::path config_;
  Diagnostics& diagnostics_;
  bool had_errors_ = diagnostics_.has_errors();
  std::set<fs::path> read_;
  /// The files of config/, without their ending.
  std::set<std::string> tables_;
  std::size_t entries_seen_ = 0;
};

}  // namespace

void warn_of_stray_files(const fs::path& game, const fs::path& data, Loading& loading) {
  StrayFiles(game, data, loading).warn();
}

}  // namespace passerby::content
