#include "tools/game_tests/suite.hpp"

#include <fmt/core.h>
#include <fmt/ranges.h>

#include "content/script_checks.hpp"
#include "content/scripts.hpp"
#include "script/analysis/checks.hpp"
#include "tools/game_tests/test_language.hpp"

namespace passerby::tools {
namespace {

constexpr std::string_view directive = ".test ";

/// A file with no `.test` is one test.
void add_tests(const std::shared_ptr<const script::Program>& program, std::vector<GameTest>& tests) {
  const std::string& path = program->files.front().path();
  if (program->main) tests.push_back({program, *program->main, path});
  for (const script::Handler& handler : program->handlers) {
    if (handler.event.starts_with(directive) && handler.site.file == 0)
      tests.push_back(
          {program, handler.entry, fmt::format("{} {}", path, handler.event.substr(directive.size()))});
  }
}

/// A test that cannot run must not look as if it had passed.
void check_flow(const script::Program& program, Diagnostics& diagnostics) {
  script::warn_of_unreachable_code(script::Flow(program, test_language()), diagnostics);
  if (script::entries_of(program).empty() && program.code.size() > 1)
    diagnostics.error({program.files.front().path()},
                      R"(this file has no test; start one with '.test "title"')");
}

/// Such as "4-7, 12". `lines` says of each line with an instruction whether it ran.
std::string unreached_ranges(const std::map<std::uint32_t, bool>& lines) {
  const auto is_reached = [](const auto& line) { return line.second; };
  std::string ranges;
  for (auto first = std::ranges::find_if_not(lines, is_reached); first != lines.end();) {
    const auto end = std::find_if(first, lines.end(), is_reached);
    ranges += fmt::format("{}{}", ranges.empty() ? "" : ", ", first->first);
    if (std::prev(end) != first) ranges += fmt::format("-{}", std::prev(end)->first);
    first = std::find_if_not(end, lines.end(), is_reached);
  }
  return ranges;
}

}  // namespace

TestSuite load_tests(const std::string& folder, content::Game& game, Diagnostics& diagnostics,
                     const content::Buffers* editor) {
  constexpr std::size_t most_fake_players = 100;
  game.content->rules.most_players = most_fake_players;

  const std::filesystem::path scripts = content::below(folder, "scripts");
  const content::Paths files = content::test_files(folder);
  content::ScriptReader reader(scripts, game.settings.encoding, test_language(), *game.content, editor);
  std::vector<Diagnostics> faults(files.size());
  std::vector<std::shared_ptr<const script::Program>> programs;
  for (const std::filesystem::path& file : files)
    programs.push_back(reader.read(content::script_name(file, scripts), file, faults[programs.size()]));

  TestSuite suite{.programs = programs};
  for (std::size_t index = 0; index < files.size(); ++index) {
    content::Loading loading(*game.content, faults[index], game.settings.encoding);
    loading.unreadable = game.unreadable;
    content::check_mentions(*programs[index], loading);
    std::vector everyone = game.content->programs;
    everyone.push_back(programs[index]);
    content::check_saved_variables(everyone, faults[index]);
    const bool is_helper = reader.is_included(files[index]);
    if (!faults[index].has_errors() && !is_helper) check_flow(*programs[index], faults[index]);
    diagnostics.add_all(faults[index]);
    if (faults[index].has_errors()) {
      suite.broken_files.push_back(files[index]);
    } else if (!is_helper || !programs[index]->handlers.empty()) {
      add_tests(programs[index], suite.tests);
    }
  }
  return suite;
}

std::string coverage_report(const content::Game& game, const Coverage& coverage) {
  std::map<std::string, std::map<std::uint32_t, bool>> files;
  std::vector<std::string> unused;
  for (const auto& [name, id] : game.content->scripts) {
    const script::Program* program = &game.content->program(id);
    const std::vector<bool>* ran = coverage.of(*program);
    if (ran == nullptr && !game.used_scripts.contains(id)) {
      if (!name.starts_with("lib/")) unused.push_back(program->files.front().path());
      continue;
    }
    for (script::Address address = 0; address < program->code.size(); ++address) {
      if (program->code[address].cost == 0) continue;
      const Location where = program->locate(address);
      files[where.path][where.position.line] |= ran != nullptr && (*ran)[address];
    }
  }
  std::erase_if(unused, [&](const std::string& path) { return files.contains(path); });
  std::string report = unused.empty() ? "" : fmt::format("not used: {}\n", fmt::join(unused, ", "));
  std::size_t total = 0;
  std::size_t reached = 0;
  for (const auto& [path, lines] : files) {
    total += lines.size();
    reached +=
        static_cast<std::size_t>(std::ranges::count_if(lines, [](const auto& line) { return line.second; }));
    if (const std::string ranges = unreached_ranges(lines); !ranges.empty())
      report += fmt::format("not reached: {}: {}\n", path, ranges);
  }
  return report + fmt::format("reached {} of {} script lines ({}%)\n", reached, total,
                              total == 0 ? 100 : reached * 100 / total);
}

}  // namespace passerby::tools
