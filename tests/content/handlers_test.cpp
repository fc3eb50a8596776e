#include <gmock/gmock.h>

#include "support/local_world.hpp"

namespace passerby::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

class IncludedHandlers : public testing::Test {
 protected:
  void SetUp() override {
    folder.map("town", {"."}, {});
    folder.settings(R"({"player_script": "main"})");
    for (const std::string name : {"a", "b"}) folder.script(name, ".on login, go; go: print \"" + name + '"');
  }

  std::vector<std::string> prints_of_a_visit() {
    LocalWorld world(folder);
    LocalPlayer& ann = world.join("Ann");
    world.step(5);
    ann.disconnect();
    world.step(5);
    return world.log;
  }

  GameFolder folder;
};

TEST_F(IncludedHandlers, AddUpInTheOrderOfTheIncludesWithEachFileAfterItsOwn) {
  folder.script("c", R"(.on login, go; .include "b"; .include "a"; go: print "c")");
  folder.script("main", R"(.on login, go; .extend login; .include "a"; .include "c"; go: print "main")");
  EXPECT_THAT(folder.faults(), IsEmpty());
  EXPECT_THAT(prints_of_a_visit(), ElementsAre("a", "b", "c", "main"));
}

TEST_F(IncludedHandlers, AreDroppedByTheScriptsOwnWithAWarningUnlessItSaysSo) {
  const std::string script = R"(.on login, go; .include "a"; .include "b"; go: print "main")";
  folder.script("main", script);
  const auto warning = [](const char* file) {
    return AllOf(StartsWith("scripts/main.npc:1:5: warning: this drops"), HasSubstr(file),
                 HasSubstr("'.extend login'"));
  };
  EXPECT_THAT(folder.faults(), ElementsAre(warning("a.npc:1:5"), warning("b.npc:1:5")));
  EXPECT_THAT(prints_of_a_visit(), ElementsAre("main"));
  folder.script("main", script + "; .override login");
  EXPECT_THAT(folder.faults(), IsEmpty());
  EXPECT_THAT(prints_of_a_visit(), ElementsAre("main"));
}

TEST_F(IncludedHandlers, AFileOverridesOnlyWhatItIncludes) {
  folder.script("c", R"(.include "b"; .override login)");
  folder.script("main", R"(.include "a"; .include "c")");
  EXPECT_THAT(folder.faults(), IsEmpty());
  EXPECT_THAT(prints_of_a_visit(), ElementsAre("a"));
}

TEST_F(IncludedHandlers, OneIsDroppedOnlyIfEveryWayToItIsOverridden) {
  folder.script("c", R"(.include "a"; .override login)");
  const std::string own = R"(; .extend login; .on login, go; go: print "main")";
  for (const char* includes : {R"(.include "a"; .include "c")", R"(.include "c"; .include "a")"}) {
    folder.script("main", includes + own);
    EXPECT_THAT(folder.faults(), IsEmpty());
    EXPECT_THAT(prints_of_a_visit(), ElementsAre("a", "main"));
  }
  folder.script("main", R"(.include "c"; .include "d")" + own);
  folder.script("d", R"(.include "a")");
  EXPECT_THAT(prints_of_a_visit(), ElementsAre("a", "main"));
  folder.script("d", R"(.include "a"; .override login)");
  EXPECT_THAT(prints_of_a_visit(), ElementsAre("main"));
}

TEST_F(IncludedHandlers, OneThatWaitsFaultsOrAbortsLosesNoOther) {
  folder.script("a", R"(.on login, go; .on logout, go; go: print "a"; wait 1h)");
  folder.script("b", R"(.var n; .on login, fail; .on logout, quit; fail: div n, 0; return; quit: abort)");
  folder.script("main", R"(.include "a"; .include "b"; .extend login, logout; .on login, hi; .on logout, bye
                           hi: print "hi {player.name}"; return
                           bye: print "bye {player.name}")");
  EXPECT_THAT(prints_of_a_visit(), ElementsAre("a", HasSubstr("b.npc:1:"), "hi Ann", "a", "bye Ann"));
}

TEST_F(IncludedHandlers, EachGetsTheArgumentsAndKeepsItsOwnDefaults) {
  folder.script("a", R"(.var second, "none"; .on ping, go, first, second; go: print "a {first} {second}")");
  folder.script("b", R"(.var y, 5; .on ping, go, x, y; go: print "b {x} {y}")");
  folder.script("main", R"(.include "a"; .include "b"; signal self, ping, 1; signal self, ping, 2, 3)");
  EXPECT_THAT(prints_of_a_visit(), ElementsAre("a 1 none", "b 1 5", "a 2 3", "b 2 3"));
}

TEST_F(IncludedHandlers, ConditionsAddUpToo) {
  folder.script("a", R"(.when "hp < 50", go; go: print "a")");
  folder.script(
      "main",
      R"(.include "a"; .when "hp < 50", go; .extend "hp < 50"; set hp, 10; return; go: print "main")");
  EXPECT_THAT(folder.faults(), IsEmpty());
  EXPECT_THAT(prints_of_a_visit(), ElementsAre("a", "main"));
}

TEST_F(IncludedHandlers, ThoseOfTalkShareOneConversation) {
  folder.script("a", R"(.on talk, go; go: say "First")");
  folder.script("b", R"(.on talk, go; go: say "Second")");
  folder.script("both", R"(.include "a"; .include "b")");
  folder.script("main", "");
  folder.map("town", {"."}, {{"npc", "Mira", {0, 0}, {{"script", "both"}}}});
  LocalWorld world(folder);
  LocalPlayer& ann = world.join("Ann");
  ann.talk_to("Mira");
  const wire::Dialogue first = ann.next_page();
  EXPECT_EQ(first.text(), "First");
  wire::ClientMessage answer;
  answer.mutable_answer()->set_prompt(first.prompt());
  ann.send(answer);
  EXPECT_EQ(ann.next_page().text(), "Second");
  EXPECT_FALSE(ann.has_unread(Message::kFarewell));
}

TEST_F(IncludedHandlers, AnyOfThoseOfAnItemCanTakeItsUseBack) {
  folder.script("a", R"(.on use, go; go: give "core", 1)");
  folder.script("apple", R"(.include "a"; .extend use; .on use, go; go: print "refused"; abort)");
  folder.script("main", R"(give "apple", 1)");
  folder.write("config/items.json", R"({"apple": {"script": "apple"}, "core": {}})");
  LocalWorld world(folder);
  LocalPlayer& ann = world.join("Ann");
  world.step(5);
  wire::ClientMessage use;
  use.mutable_use()->set_item("apple");
  ann.send(use);
  world.step(5);
  EXPECT_THAT(world.log, ElementsAre("refused"));
  EXPECT_THAT(world.stored("Ann").DebugString(), AllOf(HasSubstr("apple"), testing::Not(HasSubstr("core"))));
}

TEST_F(IncludedHandlers, AStanceThatDoesNothingIsNamed) {
  folder.script(
      "main", R"(.include "a"; .override logn; .extend login; .on logout, go; .override logout; go: return)");
  EXPECT_THAT(folder.faults(), ElementsAre(HasSubstr("includes handles 'logn'; did you mean 'login'?"),
                                           HasSubstr("this file has no handler for 'login'"),
                                           HasSubstr("includes handles 'logout'")));
  folder.script("main", R"(.include "a"; .override login; .extend login)");
  EXPECT_THAT(folder.faults(), ElementsAre(HasSubstr("error: this file both extends and overrides 'login'")));
}

TEST_F(IncludedHandlers, ADefaultThatAnotherIncludeOverrulesIsNamed) {
  folder.script("a", ".param n, 1");
  folder.script("b", ".param n, 2");
  folder.script("main", R"(.include "a"; .include "b")");
  EXPECT_THAT(folder.faults(),
              ElementsAre(AllOf(StartsWith("scripts/b.npc:1:11: warning"), HasSubstr("a.npc:1:11"))));
  folder.script("main", R"(.include "a"; .include "b"; .param n, 3)");
  EXPECT_THAT(folder.faults(), IsEmpty());
}

}  // namespace
}  // namespace passerby::test
