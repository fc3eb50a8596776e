#include <fmt/core.h>
#include <gmock/gmock.h>

#include <fstream>

#include "content/game.hpp"
#include "support/paths.hpp"
#include "tools/lone_run/lone_run.hpp"

namespace passerby::test {
namespace {

std::string instruction_reference() {
  const script::InstructionSet set = sim::make_language();
  std::string page =
      "# Instructions\n\n"
      "This page is generated from the instruction table. Operands in brackets may be left out. A "
      "conditional jump may be\n"
      "given its label alone, and then uses the fiber's last comparison.\n\n"
      "| Instruction | Does | Can fail |\n|---|---|---|\n";
  for (const script::Descriptor& each : set.instructions()) {
    page += fmt::format("| `{}` | {} | {} |\n", each.signature(), each.summary, each.can_fail ? "yes" : "");
  }
  page += "\n## Properties\n\n| Property | Holds | Can be set |\n|---|---|---|\n";
  for (const script::Property& each : set.properties()) {
    page += fmt::format("| `{}` | {} | {} |\n", each.name, each.summary, each.set != nullptr ? "yes" : "");
  }
  return page;
}

TEST(Manual, TheInstructionReferenceIsCurrent) {
  const std::filesystem::path page = source_dir() / "docs/instructions.md";
  if (std::getenv("PASSERBY_UPDATE_DOCS") != nullptr) std::ofstream(page) << instruction_reference();
  EXPECT_EQ(read_file(page), instruction_reference());
}

TEST(Manual, NamesEverySetting) {
  const std::string page = read_file(source_dir() / "docs/operations.md");
  for (const content::Setting& setting : content::all_settings()) {
    EXPECT_NE(page.find(fmt::format("`{}`", setting.name)), std::string::npos) << setting.name;
  }
}

/// The fenced blocks that name no language.
std::vector<std::string> scripts_in(const std::string& page) {
  std::vector<std::string> scripts;
  for (std::size_t open = page.find("```"); open != std::string::npos;) {
    const std::size_t close = page.find("```", open + 3);
    if (page[open + 3] == '\n') scripts.push_back(page.substr(open + 4, close - open - 4));
    open = page.find("```", close + 3);
  }
  return scripts;
}

TEST(Manual, ItsScriptsRun) {
  for (const char* page : {"README.md", "docs/scripting.md", "docs/items.md"}) {
    const std::vector<std::string> scripts = scripts_in(read_file(source_dir() / page));
    EXPECT_THAT(scripts, testing::Not(testing::IsEmpty())) << page;
    for (const std::string& script : scripts) {
      const TempDir folder;
      folder.write("example.npc", script);
      Diagnostics diagnostics;
      const auto game = content::load_lone_script(folder.path("example.npc"), {}, diagnostics);
      EXPECT_TRUE(game &&
                  tools::run_alone(game->content, Seed{1}, Ticks{1000}, [](const auto&) {}).went_well())
          << script;
    }
  }
}

}  // namespace
}  // namespace passerby::test
