#pragma once

#include <algorithm>

#include <gmock/gmock.h>

#include "support/local_world.hpp"

namespace passerby::test {

/// A small game with rules for fighting. A test changes what it likes, and then calls `start`.
class Battlefield : public testing::Test {
 protected:
  Battlefield() {
    folder.write("config/stats.json", stats);
    folder.script("strike", R"(
      .param status, ""
      .on cast, strike, foe; .on impact, strike, foe
      strike: damage foe, attack; ifequal status, "", done; add_status foe, status
      done:   return)");
    folder.script("poison", ".on pulse, hurt, source, stacks; hurt: damage self, stacks, source");
    folder.script("snack", R"(print "yum")");
    folder.write("config/skills.json", R"({
      "melee": {"cooldown": "swing", "script": "strike"},
      "stab":  {"cooldown": "1s", "range": 3, "script": "strike"},
      "zap":   {"players": true, "range": 6, "cooldown": "100ms", "script": "strike"},
      "venom": {"players": true, "range": 6, "cooldown": "1m", "cost": {"mana": 8}, "script": "strike", "params": {"status": "poisoned"}}})");
    folder.write("config/statuses.json", R"({
      "poisoned": {"duration": "3s", "interval": "1s", "stack": 2, "script": "poison"},
      "mighty":   {"duration": "5s", "stack": 3, "stats": {"attack": "50%", "speed": "-25%"}},
      "stunned":  {"duration": "1s", "stuns": true}})");
    folder.write("config/projectiles.json", R"({"arrow": {"script": "strike"}})");
    folder.write("config/items.json", R"({
      "bone": {"stack": 10}, "snack": {"stack": 100, "script": "snack", "cooldown": "200ms"},
      "dagger": {"equip": "weapon", "attack": "stab", "stats": {"attack": 2}, "state": {"edge": 1}, "stats_per": {"edge": {"attack": 3}}}})");
    folder.write(
        "config/npcs.json",
        R"({"dummy": {"name": "Dummy", "hp": 100000}, "rat": {"name": "Rat", "hp": 5, "loot": [{"item": "bone", "count": 2}]}})");
    folder.script("player", "");
    folder.settings(R"({"player_script": "player", "max_players": 50})");
    draw();
  }

  void draw(std::vector<MapObject> objects = {{"npc", "", {3, 2}, {{"kind", "dummy"}}}},
            const std::map<std::string, std::string>& properties = {}) {
    objects.push_back({"start", "start", {2, 2}});
    folder.map("field", ground, objects, properties);
  }

  LocalPlayer& start() {
    world.emplace(folder);
    return join("Ann");
  }

  LocalPlayer& join(const std::string& name) {
    LocalPlayer& player = world->join(name);
    world->step(2);
    return player;
  }

  /// Has the player's own script run that, by way of a reload.
  void run_as(LocalPlayer& player, const std::string& code) {
    folder.script("player", ".var n; .var ref; .receive go, go\n" + handlers + "\ngo: " + code);
    world->reload(folder);
    player.send(command::custom("go"));
    world->step(2);
  }

  static std::vector<Message> take_all(Player& player, Message::BodyCase kind) {
    std::vector<Message> all;
    while (player.has_unread(kind)) all.push_back(player.next(kind));
    return all;
  }

  /// From the latest sheet. -1 if it is not there.
  static std::int64_t stat(const Player& player, const std::string& name) {
    const auto latest =
        std::find_if(player.unread.rbegin(), player.unread.rend(), std::mem_fn(&Message::has_sheet));
    for (const wire::Stat& each : latest->sheet().stats()) {
      if (each.name() == name) return static_cast<std::int64_t>(each.value());
    }
    return -1;
  }

  [[nodiscard]] std::int64_t hp_of(const std::string& name) const { return world->object(name).hp; }
  [[nodiscard]] std::int64_t damage_to_dummy() const { return 100'000 - hp_of("Dummy"); }
  [[nodiscard]] sim::Census census() const { return world->zone("field").census(); }
  [[nodiscard]] std::int64_t times_logged(const std::string& line) const {
    return std::ranges::count(world->log, line);
  }

  void TearDown() override {
    if (world && !faults_are_meant) {
      EXPECT_THAT(world->log, testing::Each(testing::Not(testing::HasSubstr("error:"))));
    }
  }

  static constexpr const char* stats = R"({
    "hp": {}, "attack": {"default": 1}, "swing": {"default": 500, "shown": "nobody"},
    "mana": {"type": "resource", "max": "max_mana", "rest_regen": 2}, "max_mana": {"default": 10},
    "xp": {"type": "resource", "shown": "all"}})";

  GameFolder folder;
  Drawing ground = open_ground(40, 12);
  /// For `run_as` to put in the player's script too.
  std::string handlers;
  bool faults_are_meant = false;
  std::optional<LocalWorld> world;
};

}  // namespace passerby::test
