#pragma once

#include "support/local_world.hpp"

namespace passerby::test {

/// A world in which everything happens at random: walks, portals, teleports, talks, renames, spawns,
/// fights, deaths, logins and logouts.
class Bustle {
 public:
  explicit Bustle(Seed seed) : world(written(folder_), seed), random_(seed) {}

  void step() {
    for (std::size_t index = 0; index < players.size(); ++index) {
      LocalPlayer*& player = players[index];
      if (player == nullptr || any(0, 400) == 0) {
        if (player != nullptr && any(0, 1) == 0) player->disconnect();
        player = &world.connect("player" + std::to_string(index));
      } else if (!player->zone().empty() && any(0, 9) == 0) {
        act(*player);
      }
    }
    world.step();
  }

 private:
  static const GameFolder& written(const GameFolder& folder) {
    folder.script("imp", R"(
      .var a; .var b; .var ref
      .on talk, greet
      more:   random a, 0, 9; random b, 0, 23
              ifequal a, 0, jump; ifequal a, 1, rename; ifequal a, 2, die; ifequal a, 3, drop
              random a, 0, 23; walk a, b; iffail more; jump more
      jump:   nearest_player ref, 3; iffail myself; teleport ref, b, 2; jump pause
      myself: teleport self, b, 20; jump pause
      rename: set name, "imp{b}"; random_choose_personality; jump pause
      drop:   spawn_item ref, "apple", 1, 2s; fire "dart", b, 5; jump pause
      die:    spawn ref, "heir", "imp"; despawn
      pause:  wait 200ms; jump more
      greet:  give "apple", 1; say "Hello"; shout "Bye"
    )");
    folder.write("config/items.json", R"({"apple": {}})");
    folder.script("sting", ".on cast, sting, foe; .on impact, sting, foe; sting: damage foe, 19");
    folder.script("rat", R"(
      .on see, hunt, foe
      roam: wander 5; jump roam
      hunt: threaten self, 1, foe; become bite
      bite: attack; iffail roam; jump bite
    )");
    folder.write("config/skills.json", R"({"melee": {"script": "sting"}})");
    folder.write("config/projectiles.json", R"({"dart": {"script": "sting"}})");
    folder.write(
        "config/npcs.json",
        R"({"rat": {"hp": 20, "stats": {"sight": 2}, "script": "rat", "loot": [{"item": "apple"}]}})");
    folder.settings(R"({"view_radius": 6, "item_lifetime_s": 3, "fight_lasts_s": 1})");
    Drawing drawing = open_ground(24, 24);
    for (int y = 5; y < 18; ++y) drawing[y][12] = '#';
    for (const auto& [name, other] : {std::pair{"east", "west"}, {"west", "east"}}) {
      std::vector<MapObject> objects(8, {"npc", "imp", {6, 6}, {{"script", "imp"}}});
      objects.push_back({"start", "start", {8, 8}});
      objects.push_back({"spawn", "", {2, 2}, {{"kind", "rat"}, {"count", "2"}, {"respawn", "1s"}}, 20, 20});
      for (int x = 3; x < 24; x += 4)
        objects.push_back({"portal", "", {x, 11}, {{"map", x < 18 ? other : name}, {"to", "start"}}});
      folder.map(name, drawing, objects);
    }
    return folder;
  }

  int any(int low, int high) { return static_cast<int>(random_.between(low, high)); }

  void act(LocalPlayer& player) {
    switch (any(0, 8)) {
      case 0: player.send(command::steer(any(-2, 2), any(-2, 2))); break;
      case 1: player.send(command::talk(player.view.find("heir").value_or(wire::Entity()).id())); break;
      case 2:
        player.send(command::answer(player.has_unread(Message::kDialogue) ? player.next_page().prompt() : 0));
        break;
      case 3: player.send(command::drop("apple", 1)); break;
      case 4: player.send(command::pickup(player.view.find("apple").value_or(wire::Entity()).id())); break;
      case 5:
        player.send(command::attack(player.view.find("rat").value_or(wire::Entity()).id(), true));
        break;
      case 6: player.send(command::respawn()); break;
      default: player.send(command::move(any(0, 23), any(0, 23))); break;
    }
  }

  GameFolder folder_;

 public:
  LocalWorld world;
  std::array<LocalPlayer*, 8> players{};

 private:
  Random random_;
};

}  // namespace passerby::test
