// No edit to a definition destroys what a character has, and undoing it brings everything back.
#include "sim/two_towns.hpp"

namespace passerby::test {
namespace {

using testing::Contains;
using testing::HasSubstr;

enum class Edit : bool { live, across_a_restart };

class EditedRules : public TwoTowns, public testing::WithParamInterface<Edit> {
 protected:
  void edit(const std::string& file, const std::string& text) {
    // Long enough for what comes and goes by itself to be stored too.
    if (GetParam() == Edit::across_a_restart) world->step(200);
    folder.write("config/" + file + ".json", text);
    if (GetParam() == Edit::live) {
      world->reload(folder);
    } else {
      world->crash_into(folder);
      ann = &world->join("Ann");
    }
    world->step(6);
  }

  void edit_stat(const std::string& definition) { edit("stats", stats_with(definition)); }

  static std::string stats_with(const std::string& definition) {
    return std::string(stats).insert(1, R"("honour": )" + definition + ",");
  }

  void start_with_honour(const std::string& definition, const std::string& code) {
    folder.write("config/stats.json", stats_with(definition));
    gather();
    run_as(*ann, code);
    world->step(4);
  }

  [[nodiscard]] std::string file(const std::string& name) const {
    return read_file(folder.path("config/" + name + ".json"));
  }

  static std::string replaced(std::string text, const std::string& old, const std::string& with) {
    return text.replace(text.find(old), old.size(), with);
  }
};

TEST_P(EditedRules, AResourceAboveALoweredMaximumComesBackWithIt) {
  start_with_honour(R"({"type": "resource", "max": 100000})", "set honour, 5000");
  edit_stat(R"({"type": "resource", "max": 1000})");
  EXPECT_EQ(stat(*ann, "honour"), 1000);
  EXPECT_TRUE(world->has_logged("amounts beyond the bounds of the stat 'honour'"));
  run_as(*ann, "sub honour, 300");
  edit_stat(R"({"type": "resource", "max": 100000})");
  EXPECT_EQ(stat(*ann, "honour"), 4700);
}

TEST_P(EditedRules, WhatIsWithheldCannotBeDrawnOnWhileTheEditStands) {
  start_with_honour(R"({"type": "resource", "max": 100000})", "set honour, 5000");
  edit_stat(R"({"type": "resource", "max": 1000})");
  run_as(*ann, "set honour, 0");
  edit_stat(R"({"type": "resource", "max": 1000})");
  go_to_the_inn(ann);
  world->step(6);
  EXPECT_EQ(stat(*ann, "honour"), 0);
  edit_stat(R"({"type": "resource", "max": 1010})");
  EXPECT_EQ(stat(*ann, "honour"), 10);
}

TEST_P(EditedRules, ARaisedMinimumGivesNothingForGood) {
  start_with_honour(R"({"type": "resource"})", "set honour, 7");
  edit_stat(R"({"type": "resource", "min": 1000, "default": 1000})");
  EXPECT_EQ(stat(*ann, "honour"), 1000);
  edit_stat(R"({"type": "resource"})");
  EXPECT_EQ(stat(*ann, "honour"), 7);
}

TEST_P(EditedRules, AnAttributeThatIsWrittenDuringTheEditLosesNothing) {
  start_with_honour("{}", "set base_honour, 50");
  edit_stat(R"({"max": 5})");
  run_as(*ann, "add base_honour, 1");
  edit_stat("{}");
  EXPECT_EQ(stat(*ann, "honour"), 50);
}

TEST_P(EditedRules, SoDoesAResourceWhoseMaximumIsAnotherStat) {
  start_with_honour(R"({"type": "resource", "max": "max_mana"})", "set honour, 9; set hp, 90");
  const std::string before = file("stats");
  edit("stats", replaced(before, R"("max_mana": {"default": 10})",
                         R"("max_mana": {"default": 1}, "max_hp": {"default": 10})"));
  EXPECT_EQ(stat(*ann, "honour"), 1);
  EXPECT_EQ(stat(*ann, "hp"), 10);
  edit("stats", before);
  EXPECT_EQ(stat(*ann, "honour"), 9);
  EXPECT_EQ(stat(*ann, "hp"), 90);
}

TEST_P(EditedRules, AStatusOutlastsItsRemovalAndALowerStack) {
  gather();
  run_as(
      *ann,
      R"(set base_attack, 100; add_status self, "mighty", 1h; add_status self, "mighty"; add_status self, "mighty")");
  folder.script("player", "");
  const std::string before = file("statuses");
  edit("statuses", replaced(before, R"("stack": 3)", R"("stack": 1)"));
  EXPECT_EQ(stat(*ann, "attack"), 150);
  edit("statuses", replaced(before, "mighty", "mihgty"));
  EXPECT_EQ(stat(*ann, "attack"), 100);
  EXPECT_TRUE(world->has_logged("status 'mighty'"));
  edit("statuses", before);
  EXPECT_EQ(stat(*ann, "attack"), 250);
}

TEST_P(EditedRules, AnItemWornWhereItNoLongerBelongsDoesNothing) {
  gather();
  run_as(*ann, R"(give "dagger", 2)");
  order(ann, command::equip("dagger"));
  const std::string before = file("items");
  edit("items", replaced(before, "weapon", "hand"));
  EXPECT_EQ(stat(*ann, "attack"), 1);
  order(ann, command::equip("dagger"));
  EXPECT_EQ(stat(*ann, "attack"), 6);
  edit("items", before);
  EXPECT_EQ(stat(*ann, "attack"), 6);
  EXPECT_EQ(world->stored("Ann").equipment().stacks_size(), 2);
}

TEST_P(EditedRules, ProgressOutlastsALowerCount) {
  const std::string quest = R"({"tour": {"objectives": [{"step": "bell", "count": 10}]}})";
  folder.write("config/quests.json", quest);
  gather();
  run_as(*ann, R"(start_quest "tour"; advance_quest "tour", "bell", 7)");
  edit("quests", replaced(quest, "10", "1"));
  run_as(*ann, R"(advance_quest "tour", "bell")");
  edit("quests", quest);
  EXPECT_EQ(latest(ann, Message::kQuests).quests().active(0).objectives(0).have(), 7);
}

TEST_P(EditedRules, ACooldownThatWasTooLongEndsWithTheUndoing) {
  const std::string before = file("items");
  folder.write("config/items.json", replaced(before, "200ms", "200h"));
  gather();
  run_as(*ann, R"(give "snack", 2)");
  ASSERT_EQ(order(ann, command::use("snack")), "");
  ASSERT_EQ(order(ann, command::use("snack")), "not_ready");
  edit("items", before);
  EXPECT_EQ(order(ann, command::use("snack")), "");
}

TEST_P(EditedRules, SoDoesAQuestsLockout) {
  const std::string quest = R"({"tour": {"repeat": "2s", "objectives": [{"step": "bell"}]}})";
  folder.write("config/quests.json", replaced(quest, "2s", "200h"));
  gather();
  run_as(*ann, R"(start_quest "tour"; advance_quest "tour", "bell"; finish_quest "tour")");
  world->step(70);
  ASSERT_EQ(latest(ann, Message::kQuests).quests().lockouts_size(), 1);
  edit("quests", quest);
  EXPECT_EQ(latest(ann, Message::kQuests).quests().lockouts_size(), 0);
  run_as(*ann, R"(start_quest "tour"; print "again")");
  EXPECT_EQ(times_logged("again"), 1);
}

TEST_P(EditedRules, TheLogNamesWhatIsHeldAndNoLongerDefined) {
  start_with_honour(R"({"type": "resource"})", R"(set honour, 1; give "dagger", 1)");
  folder.script("player", "");
  folder.write("config/stats.json", stats);
  edit("items", R"({"bone": {"stack": 10}})");
  EXPECT_THAT(world->log,
              Contains(HasSubstr("keep it until it does: item 'dagger', stat 'honour'")).Times(1));
  EXPECT_FALSE(world->has_logged("snack"));
}

INSTANTIATE_TEST_SUITE_P(, EditedRules, testing::Values(Edit::live, Edit::across_a_restart),
                         [](const auto& each) {
                           return each.param == Edit::live ? "Live" : "AcrossARestart";
                         });

}  // namespace
}  // namespace passerby::test
