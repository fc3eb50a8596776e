#include <fmt/core.h>
#include <gmock/gmock.h>

#include "content/game.hpp"
#include "runtime/admin/acts.hpp"
#include "support/process.hpp"
#include "tools/lone_run/lone_run.hpp"
#include "tools/new_game/new_game.hpp"

namespace passerby::test {
namespace {

TEST(Manual, NamesEverySetting) {
  const std::string page = read_file(source_dir() / "docs/settings.md");
  for (const content::Setting& setting : content::all_settings()) {
    EXPECT_NE(page.find(fmt::format("`{}`", setting.name)), std::string::npos) << setting.name;
  }
}

TEST(Manual, NamesEveryCommandForOperators) {
  const std::string page = read_file(source_dir() / "docs/admin.md");
  for (const runtime::admin::Act& act : runtime::admin::all_acts()) {
    const char* role = act.least_role ? store::role_names[raw(*act.least_role)] : "admin token";
    EXPECT_THAT(page, testing::HasSubstr(fmt::format("| `{}` | {} |", act.usage(), role)));
  }
}

/// The fenced blocks that name that language.
std::vector<std::string> blocks_in(const char* path, const std::string& language) {
  const std::string page = read_file(source_dir() / path);
  const std::string fence = "```" + language + "\n";
  std::vector<std::string> blocks;
  for (std::size_t open = page.find("```"); open != std::string::npos;) {
    const std::size_t close = page.find("```", open + 3);
    if (page.compare(open, fence.size(), fence) == 0)
      blocks.push_back(page.substr(open + fence.size(), close - open - fence.size()));
    open = page.find("```", close + 3);
  }
  EXPECT_THAT(blocks, testing::Not(testing::IsEmpty())) << path;
  return blocks;
}

TEST(Manual, ItsScriptsRun) {
  for (const char* page : {"README.md", "docs/scripting.md", "docs/items.md"}) {
    for (const std::string& script : blocks_in(page, "")) {
      const TempDir folder;
      folder.write("example.npc", script);
      Diagnostics diagnostics;
      const auto game = content::load_lone_script(folder.path("example.npc"), {}, diagnostics);
      EXPECT_THAT(diagnostics.sorted(), testing::IsEmpty()) << script;
      EXPECT_TRUE(game && tools::run_alone(*game, Seed{1}, Ticks{1000}, [](const auto&) {}).went_well())
          << script;
    }
  }
}

/// Each block starts with a comment that names its file. The game must be sound after each, and the tests
/// must reach every line of the scripts.
TEST(Manual, TheTutorialWorksStepByStep) {
  const TempDir game;
  tools::write_new_game(game.path());
  std::vector<std::string> files;
  for (const std::string& block : blocks_in("docs/tutorial.md", "")) {
    files.push_back(block.substr(3, block.find('\n') - 3));
    game.write(files.back(), block);
    Process check({built_program("passerby"), "check", game.path()});
    EXPECT_EQ(check.wait(), 0);
    EXPECT_EQ(check.err(), "") << block;
  }
  Process tests({built_program("passerby"), "test", game.path()});
  EXPECT_EQ(tests.wait(), 0) << tests.err();
  for (const std::string& file : files)
    EXPECT_THAT(tests.out(), testing::Not(testing::HasSubstr(file + ": ")));
}

TEST(Manual, ItsSystemsAreSoundInANewGame) {
  for (const char* page :
       {"docs/rules.md", "docs/panels.md", "docs/companions.md", "docs/homes.md", "docs/bodies.md"}) {
    const TempDir game;
    tools::write_new_game(game.path());
    for (const std::string& block : blocks_in(page, ""))
      game.write(block.substr(3, block.find('\n') - 3), block);
    const Result checked = passerby({"check", game.path()});
    EXPECT_EQ(checked.err, "") << page;
  }
}

TEST(Manual, TheFirstFightWorksInANewGame) {
  const TempDir game;
  tools::write_new_game(game.path());
  for (const char* language : {"", "json"}) {
    for (const std::string& block : blocks_in("docs/fighting.md", language)) {
      if (block.starts_with("// ")) game.write(block.substr(3, block.find('\n') - 3), block);
    }
  }
  Process tests({built_program("passerby"), "test", game.path(), "--only", "rat"});
  EXPECT_EQ(tests.wait(), 0) << tests.err();
  EXPECT_THAT(tests.out(), testing::EndsWith("1 passed, 0 failed\n"));
}

}  // namespace
}  // namespace passerby::test
