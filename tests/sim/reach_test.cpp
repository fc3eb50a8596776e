#include <gmock/gmock.h>

#include "sim/walled_map.hpp"
#include "support/local_world.hpp"

namespace passerby::test {
namespace {

/// Ann is at (7, 3), and a barrier runs down column 8. Beyond it are Bo, a clerk and a pile.
class Across : public testing::Test {
 protected:
  void start(char barrier) {
    folder.write("config/items.json", R"({"gold": {"stack": 100}})");
    folder.write("config/shops.json", R"({"mint": {"sells": {"gold": 1}}})");
    folder.script("clerk", R"(.var ref; .on talk, greet; .on chat, hear, word
             spawn_item ref, "gold", 5; return
      greet: say "Hello"; return
      hear:  ifequal word, "shop", shop; ifequal word, "bank", bank; ifequal word, "shut", shut
             teleport player, 9, 3; return
      shop:  open_shop "mint"; return
      bank:  open_bank; return
      shut:  block 8, 3)");
    Drawing ground = open_ground(12, 6);
    for (std::string& row : ground) row[8] = barrier;
    draw_with_low_walls(folder, "town", ground,
                        {{"start", "", {7, 3}}, {"npc", "Clerk", {9, 3}, {{"script", "clerk"}}}});
    world.emplace(folder);
    ann = &world->join("Ann");
    bo = &world->join("Bo");
    say(*bo, "over");
  }

  void say(LocalPlayer& player, const std::string& word) {
    player.send(command::chat(word));
    world->step(3);
  }

  /// The code of the error, or nothing.
  std::string answer_to(const wire::ClientMessage& command) {
    ann->send(command);
    world->step(3);
    return ann->has_unread(Message::kError) ? ann->next_error() : "";
  }

  std::vector<std::string> answers() {
    std::vector<std::string> codes{answer_to(command::talk(ann->see("Clerk").id())),
                                   answer_to(command::pickup(ann->see("gold").id())),
                                   answer_to(command::trade(ann->see("Bo").id()))};
    say(*ann, "shop");
    codes.push_back(answer_to(command::buy("gold", 1)));
    say(*ann, "bank");
    codes.push_back(answer_to(command::deposit("gold", 1)));
    codes.push_back(answer_to(command::withdraw("gold", 1)));
    return codes;
  }

  GameFolder folder;
  std::optional<LocalWorld> world;
  LocalPlayer* ann = nullptr;
  LocalPlayer* bo = nullptr;
};

TEST_F(Across, AWallNothingReaches) {
  start('#');
  EXPECT_THAT(answers(), testing::Each("no_sight"));
}

TEST_F(Across, ALowWallEverythingReaches) {
  start('~');
  EXPECT_THAT(answers(), testing::Each(""));
}

TEST_F(Across, ADoorThatShutsATradeEnds) {
  start('.');
  ann->send(command::trade(ann->see("Bo").id()));
  bo->send(command::trade(bo->see("Ann").id()));
  EXPECT_EQ(ann->next(Message::kTrade).trade().state(), "open");
  say(*ann, "shut");
  EXPECT_EQ(ann->next(Message::kTrade).trade().state(), "cancelled");
}

}  // namespace
}  // namespace passerby::test
