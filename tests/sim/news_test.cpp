// What clients are told so that they can show a player how things stand.

#include <fmt/format.h>

#include "sim/two_towns.hpp"

namespace passerby::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Told : public TwoTowns {
 protected:
  static std::vector<std::string> news_of(Player* player) {
    std::vector<std::string> lines;
    for (const Message& each : take_all(*player, Message::kGroupNews)) {
      const wire::GroupNews& news = each.group_news();
      lines.push_back(
          fmt::format("{} {} {} {} {}", news.kind(), news.by(), news.event(), news.whom(), news.detail()));
    }
    return lines;
  }

  static std::string tiles_of(Player* player) {
    const Message message = latest(player, Message::kTiles);
    return fmt::format("{}blocked {}, opened {}", message.tiles().afresh() ? "afresh " : "",
                       fmt::join(message.tiles().blocked(), " "), fmt::join(message.tiles().opened(), " "));
  }
};

TEST_F(Told, EachActInAPartyAnswersItsSenderAndTellsWhomItTouches) {
  gather();
  go_to_the_inn(bo);
  form_party(bo, "bo");
  order(ann, command::party("invite", "Cy"));
  EXPECT_EQ(order(cy, command::party("decline", "Ann")), "");
  EXPECT_EQ(order(cy, command::party("accept", "Ann")), "not_invited");
  order(ann, command::party("promote", "Bo"));
  order(bo, command::party("kick", "Ann"));
  EXPECT_THAT(news_of(ann),
              ElementsAre("party Ann invited Bo ", "party Bo joined Ann ", "party Ann invited Cy ",
                          "party Cy declined Ann ", "party Ann handed_over Bo ", "party Bo kicked Ann "));
  EXPECT_THAT(news_of(bo),
              ElementsAre("party Bo joined Ann ", "party Ann handed_over Bo ", "party Bo kicked Ann "));
  EXPECT_THAT(news_of(cy), ElementsAre("party Cy declined Ann "));
}

TEST_F(Told, SoDoesEachInAGuildAndARefusedOneTellsNobody) {
  gather();
  order(ann, command::guild("create", "Owls"));
  order(ann, command::guild("invite", "Bo"));
  order(bo, command::guild("accept", "Ann"));
  EXPECT_EQ(order(bo, command::guild("kick", "Ann")), "not_allowed");
  order(ann, command::guild("promote", "Bo"));
  order(ann, command::guild("kick", "Bo"));
  EXPECT_THAT(news_of(bo), ElementsAre("guild Bo joined Ann Owls", "guild Ann promoted Bo officer",
                                       "guild Ann kicked Bo Owls"));
  EXPECT_EQ(news_of(ann).front(), "guild Ann founded  Owls");
  EXPECT_THAT(news_of(cy), IsEmpty());
}

TEST_F(Told, AnInvitationThatCanNoLongerBeAcceptedIsTakenBack) {
  gather();
  order(ann, command::party("invite", "Cy"));
  order(ann, command::trade(ann->see("Cy").id()));
  order(ann, command::trade(ann->see("Bo").id()));
  EXPECT_EQ(latest(cy, Message::kTrade).trade().state(), "cancelled");
  EXPECT_EQ(latest(bo, Message::kTrade).trade().state(), "invited");
  go_to_the_inn(ann);
  EXPECT_EQ(latest(bo, Message::kTrade).trade().state(), "cancelled");
  EXPECT_THAT(news_of(cy), IsEmpty());
  ann->disconnect();
  world->step(10);
  EXPECT_THAT(news_of(cy), ElementsAre("party Ann withdrawn Cy "));
}

TEST_F(Told, APartyKnowsEachMembersMapAndHealthAndNobodyElseDoes) {
  gather();
  form_party(bo, "Bo");
  go_to_the_inn(bo);
  run_as(*bo, "damage self, 7");
  world->step(25);
  wire::PartyHealth last;
  for (const Message& each : take_all(*ann, Message::kPartyHealth)) {
    if (each.party_health().name() == "Bo") last = each.party_health();
  }
  EXPECT_EQ(last.zone(), "inn");
  EXPECT_EQ(last.max_hp() - last.hp(), 7);
  EXPECT_FALSE(cy->has_unread(Message::kPartyHealth));
}

TEST_F(Told, ALetterIsUnreadUntilItIsReadAlsoAfterACrash) {
  gather();
  for (const char* subject : {"One", "Two"}) order(bo, command::mail("Ann", subject, ""));
  world->step(40);
  wire::ClientMessage read;
  read.mutable_read_mail()->set_letter(latest(ann, Message::kMailbox).mailbox().letters(0).id());
  order(ann, read);
  world->crash();
  const wire::Mailbox mailbox = world->join("Ann").next(Message::kMailbox).mailbox();
  EXPECT_FALSE(mailbox.letters(0).unread());
  EXPECT_TRUE(mailbox.letters(1).unread());
}

TEST_F(Told, AQuestShowsItsRewardsAndWhereToGoAndAWrongPlaceIsNamed) {
  const auto write_quest = [&](const char* spot) {
    folder.write("config/quests.json",
                 fmt::format(R"({{"errand": {{"objectives": [{{"visit": "inn", "where": "inn"}}],
        "rewards": {{"items": {{"bone": 2}}, "stats": {{"xp": 5}}}}, "hand_in": ["inn", "{}"]}}}})",
                             spot));
  };
  write_quest("door");
  gather();
  run_as(*ann, R"(start_quest "errand")");
  const wire::Quest quest = latest(ann, Message::kQuests).quests().active(0);
  EXPECT_EQ(quest.objectives(0).where().ShortDebugString(), R"(zone: "inn")");
  EXPECT_EQ(quest.hand_in().ShortDebugString(), R"(zone: "inn" name: "door" x: 1.5 y: 1.5)");
  EXPECT_EQ(quest.rewards().ShortDebugString(),
            R"(items { item: "bone" count: 2 } stats { name: "xp" value: 5 })");
  write_quest("dor");
  EXPECT_THAT(folder.faults(), testing::Contains(HasSubstr("no object named 'dor'; did you mean 'door'?")));
}

TEST_F(Told, TilesThatScriptsChangeReachThoseWhoAreThereAndThoseWhoCome) {
  gather();
  run_as(*ann, "block 7, 3; block 7, 4; abort");
  EXPECT_FALSE(bo->has_unread(Message::kTiles));
  run_as(*ann, "block 7, 3; block 7, 4");
  EXPECT_EQ(tiles_of(bo), "blocked 7 3 7 4, opened ");
  run_as(*ann, "unblock 7, 3");
  EXPECT_EQ(tiles_of(bo), "blocked , opened 7 3");
  LocalPlayer& di = join("Di");
  world->step();
  EXPECT_EQ(tiles_of(&di), "afresh blocked 7 4, opened ");
}

}  // namespace
}  // namespace passerby::test
