#include "content/game_files.hpp"

#include <algorithm>
#include <initializer_list>
#include <set>

namespace passerby::content {
namespace {

namespace fs = std::filesystem;

using Endings = std::initializer_list<std::string_view>;

/// `seen` holds the real paths of the folders on the way here, since a link may lead in a circle.
void collect(const fs::path& folder, Endings endings, bool recursive, std::set<fs::path>& seen,
             Sources& found) {
  std::error_code unreadable;
  if (!fs::is_directory(folder, unreadable) || !seen.insert(fs::canonical(folder)).second) return;
  found.folders.push_back(folder);
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    const std::string name = entry.path().filename();
    if (is_passed_over(name)) continue;
    if (entry.is_directory(unreadable)) {
      if (recursive) collect(entry.path(), endings, recursive, seen, found);
    } else if (std::ranges::any_of(endings,
                                   [&](std::string_view ending) { return name.ends_with(ending); })) {
      found.files.push_back(entry.path());
    }
  }
  seen.erase(fs::canonical(folder));
}

Sources list(const fs::path& folder, Endings endings, bool recursive) {
  Sources found;
  std::set<fs::path> seen;
  collect(folder, endings, recursive, seen, found);
  std::ranges::sort(found.files, {},
                    [](const fs::path& path) -> const std::string& { return path.native(); });
  return found;
}

Sources world_scripts(const fs::path& game) {
  Sources found = list(below(game, "scripts"), {".npc"}, true);
  std::erase_if(found.files, [](const fs::path& file) { return file.native().ends_with(".test.npc"); });
  return found;
}

}  // namespace

bool is_passed_over(const std::string& name) {
  return name.starts_with('.') || name.starts_with('~') || name.starts_with('#');
}

fs::path below(const fs::path& folder, const char* name) {
  return (folder / name).lexically_normal();
}

std::string script_name(const fs::path& file, const fs::path& scripts_folder) {
  return file.lexically_relative(scripts_folder).replace_extension().generic_string();
}

Paths script_files(const fs::path& game) {
  return world_scripts(game).files;
}

Paths test_files(const fs::path& game) {
  return list(below(game, "scripts"), {".test.npc"}, true).files;
}

Paths scripts_within(const fs::path& folder) {
  const fs::path scripts = below(folder, "scripts");
  return list(fs::is_directory(scripts) ? scripts : folder, {".npc"}, true).files;
}

Paths language_files(const fs::path& game) {
  return list(below(game, "config/languages"), {".po"}, false).files;
}

Paths data_files(const fs::path& game) {
  return list(below(game, "config/data"), {".json", ".csv", ".tsv"}, false).files;
}

Paths map_files(const fs::path& game) {
  return list(below(game, "config/maps"), {".tmx", ".tmj", ".json"}, false).files;
}

Sources contents_of(const fs::path& folder, Depth depth) {
  Sources found;
  std::error_code unreadable;
  constexpr auto options = fs::directory_options::skip_permission_denied;
  for (fs::recursive_directory_iterator entry(folder, options, unreadable), end; entry != end;
       entry.increment(unreadable)) {
    const bool is_wanted = !is_passed_over(entry->path().filename());
    if (!is_wanted || depth == Depth::top) entry.disable_recursion_pending();
    if (is_wanted) (entry->is_directory(unreadable) ? found.folders : found.files).push_back(entry->path());
  }
  return found;
}

Sources sources_of(const fs::path& game) {
  Sources all = world_scripts(game);
  const Sources config =
      list(below(game, "config"),
           {".json", ".tmx", ".tmj", ".tsx", ".tsj", ".tx", ".tj", ".csv", ".tsv", ".po"}, true);
  all.files.insert(all.files.end(), config.files.begin(), config.files.end());
  all.folders.insert(all.folders.end(), config.folders.begin(), config.folders.end());
  return all;
}

}  // namespace passerby::content
