#include <gmock/gmock.h>

#include "support/game_folder.hpp"

namespace passerby::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

struct Mistake {
  const char* file;
  const char* text;
  const char* complaint;
};

void write_rules(const GameFolder& folder, std::vector<MapObject> objects = {}) {
  folder.write("config/stats.json", R"({"attack": {}, "xp": {"type": "resource"}})");
  folder.write("config/items.json", R"({"bone": {"stack": 5}})");
  folder.write("config/npcs.json", R"({"rat": {}})");
  folder.write("config/skills.json", R"({"rest": {"target": "self"}})");
  folder.script("idle", "wait 1s");
  folder.map("field", {"..#"}, objects);
}

TEST(Definitions, EachMistakeIsReportedOnceWithItsCause) {
  for (const Mistake& mistake : std::initializer_list<Mistake>{
           {"config/stats.json", R"({"max hp": {}})", "1:2: error: a stat is named like a variable"},
           {"config/stats.json", R"({"luck": {}, "Luck": {}})", "differs from this one only by case"},
           {"config/stats.json", R"({"name": {}})", "warning: this hides the property 'name'"},
           {"config/stats.json", R"({"luck": {"type": "gauge"}})", R"(one of "attribute", "resource")"},
           {"config/stats.json", R"({"luck": {"regen": 1}})", R"(unknown key "regen")"},
           {"config/stats.json", R"({"luck": {"min": 2, "max": 1}})", R"("min" is above)"},
           {"config/stats.json", R"({"sight": {"default": 99}})", "from 0 to 64"},
           {"config/stats.json", R"({"mana": {"type": "resource", "max": "max_hq"}})",
            "did you mean 'max_hp'"},
           {"config/stats.json", R"({"mana": {"type": "resource", "max": "mana"}})",
            "an attribute is needed"},
           {"config/statuses.json", R"({"glad": {"stats": {"xp": 1}}})", "an attribute is needed"},
           {"config/statuses.json", R"({"glad": {"stats": {"attack": "1.5%"}}})", "a percentage such as"},
           {"config/statuses.json", R"({"glad": {"duration": "soon"}})", "a duration, such as"},
           {"config/skills.json", R"({"zap": {"cost": {"attack": 1}}})", "a resource is needed"},
           {"config/skills.json", R"({"zap": {"script": "idle"}})", "handles 'cast'"},
           {"config/skills.json", R"({"zap": {"cooldown": -1}})", "a duration, such as"},
           {"config/projectiles.json", R"({"dart": {"speed": 0}})", "a number from 0.25 to 1000"},
           {"config/items.json", R"({"ring": {"stats": {"attack": 1}}})", R"(needs "equip")"},
           {"config/items.json", R"({"ring": {"equip": "hand", "stats_per": {"gems": {}}}})",
            "not a field of"},
           {"config/npcs.json", R"({"rat": {"attack": "rest"}})", "used on an enemy"},
           {"config/npcs.json", R"({"rat": {"stats": {"atack": 1}}})", "did you mean 'attack'"},
           {"config/npcs.json", R"({"rat": {"personalities": ["timd"]}})", "did you mean 'timid'"},
           {"config/npcs.json", R"({"rat": {"loot": [{"item": "bone", "count": [1, 6]}]}})", "5 at most"},
           {"config/npcs.json", R"({"rat": {"loot": [{"item": "bone", "count": [2, 1]}]}})",
            "a range such as"},
           {"config/npcs.json", R"({"rat": {"loot": [{"chance": 5}]}})", R"(needs an "item")"},
           {"config/personalities.json", R"({"shy": {"params": {"nerve": 1}}})", "warning: no script has"},
           {"config/quests.json", R"({"a": {"objectives": [{"kill": "rats"}]}})", "did you mean 'rat'"},
           {"config/quests.json", R"({"a": {"objectives": [{"kill": "rat", "collect": "bone"}]}})",
            "an objective has one of"},
           {"config/quests.json", R"({"a": {"objectives": [{"step": "x"}, {"step": "x"}]}})",
            "this objective already"},
           {"config/quests.json", R"({"a": {"objectives": [{"visit": "feild"}]}})",
            "warning: no map or area is named 'feild'; did you mean"},
           {"config/quests.json", R"({"a": {"after": "b"}, "b": {"after": "a"}})", "can never start"},
           {"config/quests.json", R"({"a": {"after": "z"}})", "unknown quest 'z'"},
           {"config/quests.json", R"({"a": {"repeat": "monthly"}})", R"("daily", "weekly")"},
           {"config/guild_ranks.json", R"({"boss": {}})", "a rank below"},
           {"scripts/idle.npc", R"(.on talk, go; go: enter_instance ["feild"], "x", 1s, 1s)",
            "warning: unknown map \"feild\"; did you mean"},
           {"scripts/idle.npc", "add attack, 1", "1:5: error: 'attack' is worked out from 'base_attack'"},
           {"scripts/idle.npc", "print atack", "did you mean 'attack'"},
           {"scripts/idle.npc", R"(fire "dart", 0)", "unknown projectile 'dart'"},
           {"scripts/idle.npc", ".var player.xp", "warning: this variable hides the player's stat"},
           {"scripts/idle.npc", R"(.when "hp = 1", low; low: return)", "expected a condition"},
           {"scripts/idle.npc", R"(.when "xq > 1", low; low: return)", "unknown stat 'xq'"},
           {"scripts/idle.npc", R"(.when "xp > 1%", low; low: return)", R"(has no "max")"},
       }) {
    const GameFolder folder;
    write_rules(folder);
    folder.write(mistake.file, mistake.text);
    EXPECT_THAT(folder.faults(),
                ElementsAre(testing::AllOf(testing::StartsWith(mistake.file), HasSubstr(mistake.complaint))))
        << mistake.text;
  }
}

TEST(Definitions, SoIsEachInAMap) {
  for (const auto& [object, complaint] : std::initializer_list<std::pair<MapObject, const char*>>{
           {{"spawn", "", {0, 0}}, "warning: this spawn does nothing without the property 'kind'"},
           {{"spawn", "", {0, 0}, {{"kind", "rats"}}}, "did you mean 'rat'"},
           {{"spawn", "", {2, 0}, {{"kind", "rat"}}}, "it is in a wall"},
           {{"spawn", "", {0, 0}, {{"kind", "rat"}, {"count", "many"}}}, "'count' must be a whole number"},
           {{"spawn", "", {0, 0}, {{"kind", "rat"}, {"respawn", "1 day"}}}, "'respawn' must be a duration"},
           {{"area", "", {0, 0}, {{"safe", "mostly"}}}, "'safe' must be true or false"},
       }) {
    const GameFolder folder;
    write_rules(folder, {object});
    EXPECT_THAT(folder.faults(), ElementsAre(HasSubstr(complaint)));
  }
}

}  // namespace

}  // namespace passerby::test
