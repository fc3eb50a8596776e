// Generates docs/instructions.md from the instruction table, running every example on the way.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <fstream>

#include "support/local_world.hpp"
#include "tools/game_tests/suite.hpp"
#include "tools/game_tests/test_language.hpp"

namespace passerby::test {
namespace {

constexpr const char* introduction = R"(# Instructions

This page is generated from the instruction table, and every example on it is run. Operands in brackets may be left out.
A conditional jump may be given its label alone, and then uses the fiber's last comparison.

The examples are the `talk` handler of an NPC named Bran. They use the variables `n`, `s`, `l` and `ref`, labels `yes` and
`no` that print their names, and an event `ring` that prints its argument. The table `scores` has the index `best`, by `"-points"`. What an example prints follows the arrow.
)";

constexpr const char* variables = R"(.var n; .var s; .var l; .var ref; .var world.champion, ""
)";

void write_town(const GameFolder& folder, const std::string& brans_script) {
  folder.script("bran", brans_script);
  folder.script("clerk", R"(.on talk, greet; greet: open_shop "forge")");
  folder.script("player", R"(.receive echo, answer, n; answer: send "echo", n; return
                               .command form, form; .panel form, filled, id, value, fields
                               form: show_panel "form", "", [{input: "word"}, {list: [], id: "all", page: 1, pages: 2},
                                                             {button: "Send", id: "send"}]; return
                               filled: tell "{value} {fields}"; ifequal id, "all", done; close_panel "form"
                               done: return
                               .migrate refund, refund; refund: give "gold", 50)");
  folder.script("eat", "add hp, 1");
  folder.script("systems/echo/world",
                R"(.table scores; .index scores.best, "-points"; .var answer; .api echo, echo, value
                                         echo: http_request answer, "shop", "stock"; iffail done; done: return value)");
  folder.write("config/data/prices.csv", "item,gold\nsword,40\n");
  folder.settings(
      R"({"player_script": "player", "max_players": 2, "start_map": "town", "services": {"shop": {}}})");
  folder.write("config/items.json", R"({"gold": {"stack": 1000}, "apple": {"stack": 10, "script": "eat"},
                                        "sword": {"equip": "weapon", "state": {"refine": 0}}})");
  folder.write("config/shops.json", R"({"forge": {"sells": {"sword": 40}, "buys": {"sword": 15}}})");
  folder.write("config/npcs.json", R"({"wolf": {"name": "Wolf", "hp": 30}})");
  folder.write("config/quests.json",
               R"({"errand": {"objectives": [{"step": "bell"}], "rewards": {"items": {"gold": 9}}}})");
  folder.map("cave", open_ground(2, 2), {{"", "mouth", {0, 0}}});
  folder.script("sting", ".on cast, sting, n; .on impact, sting, n; sting: damage n, 10");
  folder.write(
      "config/skills.json",
      R"({"melee": {"script": "sting"}, "spark": {"script": "sting", "range": 5, "players": true}})");
  folder.write("config/projectiles.json", R"({"arrow": {"script": "sting"}})");
  folder.write("config/statuses.json", R"({"tough": {"stats": {"max_hp": "50%"}}})");
  folder.map("town", open_ground(20, 20),
             {{.name = "beat", .tile = {6, 3}, .line = {{0, 0}, {3, 0}}},
              {"start", "well", {3, 3}},
              {"area", "yard", {3, 3}},
              {"npc", "Bran", {5, 3}, {{"script", "bran"}}},
              {"npc", "Clerk", {19, 19}, {{"script", "clerk"}}}});
}

std::vector<std::string> prints_of(std::string_view example) {
  const GameFolder folder;
  write_town(folder, fmt::format(R"({}.on talk, example; .on ring, ring, n
                                    example: {}
                                    return
                                    yes: print "yes"; return
                                    no: print "no"; return
                                    ring: print "ring {{n}}")",
                                 variables, example));
  LocalWorld world(folder);
  LocalPlayer& player = world.join("Tester");
  player.talk_to("Bran");
  for (int tick = 0; tick < 200; ++tick, world.step()) {
    if (player.has_unread(Message::kDialogue))
      player.send(command::answer_number(player.next_page().prompt(), 1));
  }
  EXPECT_FALSE(world.has_logged("error:")) << example << '\n' << world.log.back();
  return world.log;
}

void expect_test_to_pass(std::string_view example) {
  const GameFolder folder;
  write_town(folder, R"(.var n; .on talk, greet
                        greet: say "Good day."; menu "Well?", "Buy", buy, "Leave", done
                        buy: ask_number n, "How many?"
                        done: return)");
  folder.script("example.test", variables + std::string(example));
  content::Game game = folder.load();
  Diagnostics diagnostics;
  const tools::TestSuite suite = tools::load_tests(folder.path(), game, diagnostics);
  ASSERT_EQ(suite.tests.size(), 1U) << diagnostics.sorted().front().to_string();
  tools::Coverage coverage;
  const tools::TestResult result = tools::run_test(suite.tests.front(), game, Seed{1}, coverage);
  EXPECT_TRUE(result.passed) << example << '\n' << result.log.back();
}

std::string row_for(const script::Descriptor& each) {
  EXPECT_NE(each.example.find(each.name), std::string_view::npos) << each.name;
  std::vector<std::string> prints;
  if (each.topic.starts_with("In tests")) {
    expect_test_to_pass(each.example);
  } else {
    prints = prints_of(each.example);
  }
  return fmt::format("| `{}` | {}{} | `{}`{} |\n", each.signature(), each.summary,
                     each.can_fail ? " **Can fail.**" : "", each.example,
                     prints.empty() ? "" : fmt::format(" → `{}`", fmt::join(prints, "`, `")));
}

std::string reference() {
  const script::InstructionSet& set = tools::test_language();
  std::string page = introduction;
  std::vector<std::string_view> topics;
  std::map<std::string_view, std::string> rows;
  for (const script::Descriptor& each : set.instructions()) {
    if (!rows.contains(each.topic)) topics.push_back(each.topic);
    rows[each.topic] += row_for(each);
  }
  for (const std::string_view topic : topics)
    page += fmt::format("\n## {}\n\n| Instruction | Does | Example |\n|---|---|---|\n{}", topic, rows[topic]);
  page += "\n## Declarations\n\n| Directive | Does |\n|---|---|\n";
  for (const script::Directive& each : set.directives())
    page += fmt::format("| `{} {}` | {} |\n", each.name, each.operands, each.summary);
  page += "\n## Events\n\n| Handler | When | Has a player |\n|---|---|---|\n";
  for (const script::Event& each : set.events()) {
    if (each.heads_section) continue;
    const std::string handler =
        each.name.starts_with('.')
            ? fmt::format("{} {}", each.name, each.arguments)
            : fmt::format(".on {}, label{}{}", each.name, each.arguments.empty() ? "" : ", ", each.arguments);
    page += fmt::format("| `{}` | {} | {} |\n", handler, each.summary, each.has_player ? "yes" : "");
  }
  page += "\n## Properties\n\n| Property | Holds | Can be set |\n|---|---|---|\n";
  for (const script::Property& each : set.properties())
    page += fmt::format("| `{}` | {} | {} |\n", each.name, each.summary, each.set != nullptr ? "yes" : "");
  return page;
}

TEST(Manual, TheInstructionReferenceIsCurrentAndItsExamplesRun) {
  const std::filesystem::path path = source_dir() / "docs/instructions.md";
  const std::string page = reference();
  if (std::getenv("PASSERBY_UPDATE_DOCS") != nullptr) std::ofstream(path) << page;
  EXPECT_EQ(read_file(path), page);
}

}  // namespace
}  // namespace passerby::test
