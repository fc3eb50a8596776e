#pragma once

#include <gmock/gmock.h>

#include "store/ledger/audit.hpp"
#include "support/local_world.hpp"
#include "support/stored_characters.hpp"

namespace passerby::test {

/// A town whose bags have three slots. Whatever a test does there, the books must add up afterwards.
class Smithy : public testing::Test {
 protected:
  static constexpr const char* items = R"({
    "gold": {"stack": 4294967295}, "apple": {"name": "Apple", "stack": 10, "use": "eat"}, "rock": {},
    "sword": {"equip": "weapon", "state": {"refine": 0}}})";

  /// `talk` is the body of Bran's handler.
  void open(const std::string& talk = "return", const std::string& more_settings = "") {
    folder.script("smith", ".var n; .var m; .var ref; .on talk, greet\ngreet: " + talk);
    folder.script("eat", "ifless player.hp, 120, eat; abort; eat: add hp, 10");
    folder.write("config/items.json", items);
    folder.write(
        "config/shops.json",
        R"({"forge": {"sells": {"sword": 40, "apple": 2147483649}, "buys": {"sword": 15, "apple": 4294967295}}})");
    folder.settings(R"({"bag_slots": 3, "bank_slots": 2)" + more_settings + "}");
    const std::vector<MapObject> objects{{"start", "start", {0, 0}},
                                         {"npc", "Bran", {0, 0}, {{"script", "smith"}}},
                                         {"portal", "", {0, 1}, {{"map", "wilds"}, {"to", "start"}}}};
    folder.map("town", open_ground(9, 2), objects);
    folder.map("wilds", open_ground(9, 2), objects);
    world = std::make_unique<LocalWorld>(folder);
  }

  LocalPlayer& enter(const std::string& name, const Gifts& gifts = {}) {
    grant(world->store(), name, gifts);
    LocalPlayer& player = world->join(name);
    player.next_inventory();
    return player;
  }

  /// Sends the command, which must be refused and change nothing.
  std::string refusal_of(LocalPlayer& player, const wire::ClientMessage& message) {
    player.send(message);
    std::string code = player.next_error();
    world->step(3);
    EXPECT_FALSE(player.has_unread(Message::kInventory)) << code;
    return code;
  }

  static std::string after(LocalPlayer& player, const wire::ClientMessage& message) {
    player.send(message);
    return player.next_inventory();
  }

  static void talk_through(LocalPlayer& player) {
    player.talk_to("Bran");
    player.next(Message::kFarewell);
  }

  void TearDown() override {
    world->step(3);
    EXPECT_THAT(store::audit(world->store().books()).problems, testing::IsEmpty());
  }

  GameFolder folder;
  std::unique_ptr<LocalWorld> world;
};

}  // namespace passerby::test
