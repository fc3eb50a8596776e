#include <fmt/core.h>

#include "sim/two_towns.hpp"

namespace passerby::test {
namespace {

class Reconnecting : public TwoTowns {
 protected:
  /// Ann and Bo are a party, and she stands at (2, 1) of a cave that closes a second after it is empty.
  void go_into_the_cave() {
    folder.map("cave", open_ground(4, 4), {{"", "mouth", {0, 0}}});
    gather(R"(, "reconnect_grace_s": 10)");
    form_party(bo, "Bo");
    run_as(*ann, R"(enter_party_instance "cave", "mouth", 1h, 1s; wait 1s)");
    ann->until("the cave", [&] { return ann->view.welcome().instance(); });
    ann->send(command::move(2, 1));
    world->step(150);
  }

  static std::string place_of(const LocalPlayer& player) {
    return fmt::format("{} {} {}", player.view.welcome().zone(), player.view.welcome().x(),
                       player.view.welcome().y());
  }
};

TEST_F(Reconnecting, WithinTheGracePeriodAPlayerIsBackInTheirInstanceAndTheirParty) {
  go_into_the_cave();
  ann->disconnect();
  bo->disconnect();
  world->step(150);
  LocalPlayer& again = join("Ann");
  EXPECT_EQ(place_of(again), "cave 2.5 1.5");
  EXPECT_EQ(latest(&again, Message::kParty).party().members_size(), 2);
  EXPECT_FALSE(again.has_unread(Message::kNotice));
}

TEST_F(Reconnecting, SoIsOneWhoseOldConnectionIsNotYetKnownToBeLost) {
  go_into_the_cave();
  EXPECT_EQ(place_of(join("Ann")), "cave 2.5 1.5");
}

TEST_F(Reconnecting, AndOneWhoLostItOnTheWayIn) {
  go_into_the_cave();
  run_as(*bo, R"(enter_party_instance "cave", "mouth", 1h, 1s)");
  world->until("his departure", [&] { return census().players == 1; });
  bo->disconnect();
  world->step(40);
  EXPECT_EQ(place_of(join("Bo")), "cave 0.5 0.5");
}

TEST_F(Reconnecting, AfterItTheyAreOutsideAndToldWhy) {
  go_into_the_cave();
  ann->disconnect();
  bo->disconnect();
  world->step(220);
  LocalPlayer& again = join("Ann");
  EXPECT_EQ(place_of(again), "field 2.5 2.5");
  EXPECT_THAT(again.next(Message::kNotice).notice().text(), testing::HasSubstr("back where you went in"));
  EXPECT_FALSE(again.has_unread(Message::kParty));
  EXPECT_TRUE(world->zone("#1").is_vacant());
}

TEST_F(Reconnecting, AStatusStillCreditsItsCasterWhoHasBeenThroughAPortal) {
  draw({{"npc", "", {3, 2}, {{"kind", "rat"}}}});
  folder.script("poison", ".on pulse, hurt, source; hurt: damage self, 5, source");
  handlers = R"(.on kill, killed; .receive back, back
                killed: print "credited"; return
                back: teleport_to self, "start", "field"; return)";
  gather();
  run_as(*ann, R"(find ref, "Rat"; add_status ref, "poisoned"; teleport_to self, "door", "inn")");
  ann->until("the inn", [&] { return ann->zone() == "inn"; });
  ann->send(command::custom("back"));
  world->step(30);
  EXPECT_EQ(times_logged("credited"), 1);
}

}  // namespace
}  // namespace passerby::test
