#include <gmock/gmock.h>

#include "support/game_folder.hpp"

namespace passerby::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

class Check : public testing::Test {
 protected:
  void SetUp() override { folder.map("town", {"."}, {}); }

  GameFolder folder;
};

TEST_F(Check, TheCaretStandsUnderTheWordWhateverIsBeforeIt) {
  folder.script("a", "\tprint \"路人\"; jmup 完\n完: return");
  Diagnostics diagnostics;
  content::load_game(folder.path(), {}, diagnostics);
  EXPECT_THAT(diagnostics.sorted().back().in_full(),
              testing::EndsWith(":1:14: error: unknown instruction 'jmup'; did you mean 'jump'?\n"
                                "    1 |     print \"路人\"; jmup 完\n"
                                "      |                   ^"));
}

TEST_F(Check, GuessesAtWhatWasMeantOutsideTheScript) {
  folder.write("config/items.json", R"({"gold": {}})");
  folder.write("config/npcs.json", R"({"wolf": {}})");
  folder.script("beasts/rat", "");
  folder.script("a", R"(.var r; .on talk, greet; .on abandn, greet; .on alarm, greet
greet: give "Gold", 1; spawn r, "", "rat"; spawn_kind r, "wolff"; teleport player, 0, 0, "twon"; signal r, alram)");
  EXPECT_THAT(folder.faults(),
              ElementsAre(HasSubstr("warning: nothing raises 'abandn'; did you mean 'abandon'?"),
                          HasSubstr("warning: nothing raises 'alarm'; did you mean 'alram'?"),
                          HasSubstr("unknown item 'Gold'; did you mean 'gold'?"),
                          HasSubstr("did you mean 'beasts/rat'?"), HasSubstr("did you mean 'wolf'?"),
                          HasSubstr("did you mean 'town'?"),
                          HasSubstr("warning: no script handles 'alram'; did you mean 'alarm'?")));
}

TEST_F(Check, FindsAPlayerWhereNoneCanBe) {
  const std::string script = R"(.var player.n; .var who; .on talk, greet; .on ping, ping; .on pong, pong, who
print player.name; call shared; return
ping: add player.n, 1; say "x"; return
pong: attach who; tell player.name; return
greet: call shared; return
shared: ifexists player, fine; return
fine: tell player.name)";
  folder.script("a", script);
  folder.write("config/npcs.json", R"({"one": {"script": "a"}})");
  EXPECT_THAT(folder.faults(),
              ElementsAre(StartsWith("scripts/a.npc:2:7: error: this needs a player"),
                          StartsWith("scripts/a.npc:3:11: error"), StartsWith("scripts/a.npc:3:24: error")));
  folder.write("config/npcs.json", "{}");
  folder.settings(R"({"player_script": "a"})");
  EXPECT_THAT(folder.faults(), ElementsAre(HasSubstr("warning: this never runs, since 'talk'")));
}

TEST_F(Check, ParametersMustBeKnownGivenAndOfTheRightType) {
  folder.script("a", ".param price, 5; .param wares");
  folder.script("b", R"(.var r; spawn r, "", "a")");
  folder.write(
      "config/npcs.json",
      R"({"x": {"script": "a", "params": {"prise": 1}}, "y": {"script": "a", "params": {"wares": 1.5}}})");
  folder.map("town", {"."},
             {{"npc", "", {0, 0}, {{"script", "a"}, {"price", "dear"}, {"wares", "x"}}},
              {"npc", "", {0, 0}, {{"script", "a"}, {"ware", "x"}}}});
  EXPECT_THAT(
      folder.faults(),
      testing::UnorderedElementsAre(
          HasSubstr("'price' must be a number"),
          testing::ContainsRegex("town.tmj.*needs the parameter 'wares'.*the property 'ware' is near"),
          HasSubstr("error: the script 'a' has no parameter 'prise'"),
          HasSubstr("\"wares\" must be a whole number"),
          testing::ContainsRegex("b.npc.*needs the parameter 'wares'")));
}

TEST_F(Check, ALibraryNeedNotWorkAloneUnlessItIsUsedAlone) {
  folder.script("lib", ".routine act; call hook; return; .routine spare; print 1");
  folder.script("a", ".include \"lib\"; call act; return; hook: return");
  EXPECT_THAT(folder.faults(), IsEmpty());
  folder.map("town", {"."}, {{"npc", "", {0, 0}, {{"script", "lib"}}}});
  EXPECT_THAT(folder.faults(), ElementsAre("scripts/lib.npc:1:20: error: unknown label 'hook'"));
}

TEST_F(Check, OneMistakeIsReportedOnce) {
  folder.script("lib", ".routine act; pritn 1");
  for (const char* name : {"a", "b"})
    folder.script(name, R"(.include "lib"; .var r; spawn_item r, "gold", 1; call act)");
  folder.write("config/items.json", R"({"gold": {},})");
  EXPECT_THAT(folder.faults(), ElementsAre(HasSubstr("trailing comma"),
                                           HasSubstr("lib.npc:1:15: error: unknown instruction")));
}

TEST_F(Check, FilesThatIncludeEachOtherAreNamed) {
  folder.script("a", ".include \"b\"");
  folder.script("b", ".include \"a\"");
  EXPECT_THAT(folder.faults(),
              testing::AllOf(testing::Not(IsEmpty()), testing::Each(HasSubstr("includes itself"))));
}

TEST_F(Check, DoubtsPlacesAndNamesThatAreNotThere) {
  folder.map("town", {".#"}, {{"npc", "Mira", {0, 0}}});
  folder.script("a", R"(.var r; teleport_to self, "Mirra", "town"; teleport self, 1, 0, "town"; hide "Mirra"
                        spawn r, "Mila"; hide "Mila"; hide "Made up"; teleport_to self, "Mira")");
  folder.write("scripts/b.npc.txt", "");
  EXPECT_THAT(
      folder.faults(),
      ElementsAre(HasSubstr(":1:9: warning: that map has no object named 'Mirra'; did you mean 'Mira'?"),
                  HasSubstr(":1:44: warning: that tile is blocked"),
                  HasSubstr(":1:73: warning: nothing starts out with the name 'Mirra'"),
                  HasSubstr("b.npc.txt:1:1: warning: this is passed over")));
}

TEST_F(Check, ABadCharacterSpoilsOneStatementAndAHopelessFileIsGivenUp) {
  folder.script("a", "menu \"a\"，\"b\", done,\n     \"c\", done,\n     \"d\", done\ndone: return");
  EXPECT_THAT(folder.faults(), ElementsAre(HasSubstr("U+FF0C")));
  std::string nonsense;
  for (int line = 0; line < 100'000; ++line) nonsense += "x\n";
  folder.script("a", nonsense);
  EXPECT_THAT(folder.faults(),
              testing::AllOf(testing::SizeIs(501), testing::Contains(HasSubstr("too many errors"))));
}

TEST_F(Check, PassesOverEditorsFiles) {
  for (const char* name : {".a.npc.swp", "a.npc~", "#a.npc#", ".#a.npc", "a.npc.bak", "~$a.npc", "._a.npc",
                           "4913", ".git/a.npc"})
    folder.write(std::string("scripts/") + name, "\xFF nonsense");
  folder.write("config/maps/town.tmj.Xa3f9Q", "{");
  EXPECT_THAT(folder.faults(), IsEmpty());
}

}  // namespace
}  // namespace passerby::test
