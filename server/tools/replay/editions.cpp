#include "tools/replay/editions.hpp"

#include <cstdlib>

#include "content/game.hpp"
#include "runtime/files.hpp"

namespace passerby::tools {
namespace {

std::filesystem::path make_scratch_folder() {
  std::string path = std::filesystem::temp_directory_path() / "passerby-replay-XXXXXX";
  if (mkdtemp(path.data()) == nullptr)
    throw std::system_error(errno, std::generic_category(), "cannot make " + path);
  return path;
}

sim::Rules rules_at_start(const recording::v1::Edition& edition) {
  content::Settings settings;
  for (const content::Setting& setting : content::all_settings()) {
    const auto given = edition.settings_at_start().find(std::string(setting.name));
    if (given != edition.settings_at_start().end()) setting.apply(settings, given->second);
  }
  return settings.rules;
}

}  // namespace

Editions::Editions() : root_(make_scratch_folder()) {}

Editions::~Editions() {
  std::error_code ignored;
  std::filesystem::remove_all(root_, ignored);
}

void Editions::add(const recording::v1::Edition& edition) {
  if (has(edition.number())) return;
  Copy copy{edition};
  copy.without_files.clear_files();
  for (const recording::v1::Edition::File& file : edition.files()) {
    const std::filesystem::path path = place_of(file.path());
    if (file.has_content()) {
      copy.files[path] = std::make_shared<const std::string>(file.content());
    } else if (!all_.empty() && all_.rbegin()->second.files.contains(path)) {
      copy.files[path] = all_.rbegin()->second.files.at(path);
    }
  }
  all_.emplace(edition.number(), std::move(copy));
}

sim::ContentRef Editions::at(std::uint64_t number) {
  if (!has(number)) throw std::runtime_error("the recording names a game that it does not hold");
  auto& [edition, files, loaded] = all_.at(number);
  if (sim::ContentRef in_use = loaded.lock()) return in_use;
  game_ = place_of(edition.folder());
  lay_out(files);
  content::Overrides overrides;
  overrides.flags = {edition.settings().begin(), edition.settings().end()};
  overrides.root = root_.lexically_normal();
  Diagnostics diagnostics;
  std::optional<content::Game> game = content::load_game(game_, overrides, diagnostics);
  if (!game) {
    const std::vector<Diagnostic> all = diagnostics.sorted();
    throw std::runtime_error(
        "the recorded game does not load: " +
        with_short_paths(std::ranges::find(all, Severity::error, &Diagnostic::severity)->to_string()));
  }
  if (number > 0) game->succeed(rules_at_start(edition), number);
  loaded = game->content;
  return game->content;
}

std::string Editions::with_short_paths(std::string text) const {
  if (game_.empty()) return text;
  const std::string prefix = game_ / "";
  for (std::size_t at = text.find(prefix); at != std::string::npos; at = text.find(prefix, at))
    text.erase(at, prefix.size());
  return text;
}

std::filesystem::path Editions::place_of(const std::string& recorded) const {
  // Made absolute and normal first, so that no `..` can lead out.
  return (root_ / (std::filesystem::path("/") / recorded).lexically_normal().relative_path())
      .lexically_normal();
}

void Editions::lay_out(const Files& files) {
  Files before = std::exchange(laid_out_, files);
  for (const auto& [path, bytes] : before) {
    if (!files.contains(path)) std::filesystem::remove(path);
  }
  for (const auto& [path, bytes] : files) {
    if (before[path] == bytes) continue;
    // It may have been a folder.
    std::filesystem::remove_all(path);
    std::filesystem::create_directories(path.parent_path());
    runtime::PrivateFile(path, runtime::PrivateFile::Start::afresh).append(*bytes);
  }
}

}  // namespace passerby::tools
