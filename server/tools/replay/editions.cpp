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

}  // namespace

Editions::Editions() : root_(make_scratch_folder()) {}

Editions::~Editions() {
  std::error_code ignored;
  std::filesystem::remove_all(root_, ignored);
}

void Editions::add(const recording::v1::Edition& edition) {
  lay_out(edition);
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
  if (!rules_at_start_) rules_at_start_ = game->settings.rules;
  game->succeed(*rules_at_start_, edition.number());
  loaded_[edition.number()] = game->content;
}

sim::ContentRef Editions::at(std::uint64_t number) const {
  if (!loaded_.contains(number)) throw std::runtime_error("the recording names a game that it does not hold");
  return loaded_.at(number);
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

void Editions::lay_out(const recording::v1::Edition& edition) {
  game_ = place_of(edition.folder());
  std::set<std::filesystem::path> gone = std::exchange(files_, {});
  for (const recording::v1::Edition::File& file : edition.files())
    gone.erase(*files_.insert(place_of(file.path())).first);
  for (const std::filesystem::path& path : gone) std::filesystem::remove(path);
  for (const recording::v1::Edition::File& file : edition.files()) {
    if (!file.has_content()) continue;
    const std::filesystem::path path = place_of(file.path());
    // It may have been a folder.
    std::filesystem::remove_all(path);
    std::filesystem::create_directories(path.parent_path());
    runtime::PrivateFile(path, runtime::PrivateFile::Start::afresh).append(file.content());
  }
}

}  // namespace passerby::tools
