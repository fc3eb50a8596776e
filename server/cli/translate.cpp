#include <fmt/format.h>

#include <ranges>
#include "base/spelling.hpp"
#include "base/unicode.hpp"
#include "cli/commands.hpp"
#include "content/game.hpp"
#include "content/game_files.hpp"
#include "content/languages/languages.hpp"
#include "content/languages/merging.hpp"

namespace passerby::cli {
namespace {

void update_translations(const std::filesystem::path& file, const std::string& tag,
                         const std::vector<content::GameLine>& lines) {
  const bool has_any = !tag.empty() && std::filesystem::exists(file);
  const std::vector<content::PoEntry> entries =
      merged(has_any ? content::read_translations(file) : std::vector<content::PoEntry>(), lines, tag);
  replace_file(file, write_po(entries));
  auto in_use = entries | std::views::drop(1) |
                std::views::filter([](const content::PoEntry& each) { return !each.is_obsolete; });
  const auto done = std::ranges::count_if(
      in_use, [](const content::PoEntry& each) { return each.is_translated() && !each.is_fuzzy(); });
  const std::string all = counted(static_cast<std::size_t>(std::ranges::distance(in_use)), "line");
  fmt::print("{}: {}\n", unicode::printable(file.string()),
             tag.empty() ? all : fmt::format("{} of {} translated", done, all));
}

}  // namespace

Exit translate(const std::string& folder, const std::vector<std::string>& new_languages,
               const content::Overrides& overrides) {
  const std::filesystem::path languages = content::below(folder, "config/languages");
  std::map<std::string, std::filesystem::path> files;
  for (const std::string& given : new_languages) {
    const std::string tag = Translations::canonical(given);
    if (tag.empty())
      throw std::runtime_error(
          fmt::format("'{}' is no language's tag, such as es or pt-BR", unicode::printable(given)));
    files[tag] = languages / (tag + ".po");
  }
  // With a script that cannot be read, all of its lines would seem to be gone.
  Diagnostics diagnostics;
  const std::optional<content::Game> game = content::load_game(folder, overrides, diagnostics);
  report(diagnostics, Severity::error);
  if (!game) return Exit::failure;

  for (const std::filesystem::path& file : content::language_files(folder))
    files[Translations::canonical(file.stem().string())] = file;
  files[""] = languages / "template.pot";
  std::filesystem::create_directories(languages);
  const std::vector<content::GameLine> lines = content::all_lines(*game->content, folder);
  for (const auto& [tag, file] : files) update_translations(file, tag, lines);
  return Exit::success;
}

}  // namespace passerby::cli
