// What a player keeps through a portal and a restart, and what the realm keeps only while they are online.
#include "sim/two_towns.hpp"

namespace passerby::test {
namespace {

using testing::ElementsAre;

using Lasting = TwoTowns;

TEST_F(Lasting, ATimerGoesOnAfterAPortalAndStandsStillWhileTheyAreAway) {
  handlers = R"(.on ring, ring, what; ring: print "{what} in {map}"; return)";
  gather();
  run_as(*ann, R"(start_timer ring, 1m, {n: [1]}; teleport_to self, "door", "inn")");
  world->step(800);
  world->crash();
  world->step(2000);
  join("Ann");
  world->step(390);
  EXPECT_THAT(world->log, ElementsAre());
  world->step(200);
  EXPECT_THAT(world->log, ElementsAre("{n: [1]} in inn"));
}

TEST_F(Lasting, OneWithAReferenceEndsWithTheZone) {
  handlers = R"(.on ring, ring; ring: print "rung"; return)";
  gather();
  run_as(*ann, R"(start_timer ring, 2s, self; teleport_to self, "door", "inn")");
  world->step(100);
  EXPECT_THAT(world->log, ElementsAre());
}

TEST_F(Lasting, APartyOutlastsARestart) {
  gather();
  form_party(bo, "Bo");
  world->crash();
  world->step(20 * 120);
  EXPECT_EQ(join("Bo").next(Message::kParty).party().members_size(), 2);
}

TEST_F(Lasting, AGuildWithNobodyOnlineKeepsItsNameAndComesBackAsItWas) {
  gather();
  for (const wire::ClientMessage& step : {command::guild("create", "Owls"), command::guild("invite", "Bo")})
    ann->send(step);
  bo->next(Message::kInvitation);
  ASSERT_EQ(order(bo, command::guild("accept", "Ann")), "");
  ann->send(command::guild("promote", "Bo"));
  for (LocalPlayer* player : {ann, bo}) player->disconnect();
  world->step(20);
  EXPECT_EQ(order(cy, command::guild("create", "0wls")), "name_taken");
  EXPECT_EQ(join("Bo").next(Message::kGuild).guild().rank(), "officer");
}

TEST_F(Lasting, ALeaderWhoIsDeletedMeanwhileIsSucceededByTheHighest) {
  gather();
  ASSERT_EQ(order(ann, command::guild("create", "Owls")), "");
  for (const auto& [member, name] : {std::pair{bo, "Bo"}, {cy, "Cy"}}) {
    order(ann, command::guild("invite", name));
    ASSERT_EQ(order(member, command::guild("accept", "Ann")), "");
  }
  order(ann, command::guild("promote", "Cy"));
  for (LocalPlayer* player : {ann, bo, cy}) player->disconnect();
  world->step(20);
  records::Order erasure;
  erasure.mutable_erase()->set_account(world->stored("Ann").account());
  erasure.mutable_erase()->add_characters(world->stored("Ann").id());
  world->order(erasure);
  world->step(10);
  EXPECT_EQ(join("Bo").next(Message::kGuild).guild().rank(), "member");
  EXPECT_EQ(join("Cy").next(Message::kGuild).guild().rank(), "leader");
}

}  // namespace
}  // namespace passerby::test
