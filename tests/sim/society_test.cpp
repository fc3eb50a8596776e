#include <fmt/core.h>

#include "sim/two_towns.hpp"

namespace passerby::test {
namespace {

using testing::ElementsAre;

class Society : public TwoTowns {
 protected:
  template <class Group>
  static std::string members_of(const Group& group) {
    std::string all;
    for (const wire::Member& each : group.members())
      all += fmt::format("{}{}{}{}", all.empty() ? "" : ", ", each.name(),
                         each.has_rank() ? " " + each.rank() : "", each.online() ? "" : " (away)");
    return all;
  }

  static std::string party_of(Player* player) { return members_of(latest(player, Message::kParty).party()); }

  std::string guild_of(LocalPlayer* player) {
    order(player, command::guild("show"));
    return members_of(latest(player, Message::kRoster).roster());
  }

  static std::vector<std::string> heard_by(Player* player) {
    std::vector<std::string> lines;
    for (const Message& each : take_all(*player, Message::kChat))
      lines.push_back(each.chat().channel() + ":" + each.chat().text());
    return lines;
  }
};

TEST_F(Society, APartyFormsAcrossZonesAndOutlastsAShortAbsence) {
  gather(R"(, "max_party": 3)");
  go_to_the_inn(bo);
  EXPECT_EQ(order(bo, command::party("accept", "Ann")), "not_invited");
  EXPECT_EQ(order(ann, command::party("invite", "Nobody")), "not_online");
  form_party(bo, "BO");
  EXPECT_EQ(bo->next(Message::kInvitation).invitation().from(), "Ann");
  EXPECT_EQ(order(bo, command::party("invite", "Cy")), "not_allowed");
  EXPECT_EQ(order(cy, command::party("invite", "Bo")), "already_member");
  form_party(cy, "Cy");
  join("Di");
  EXPECT_EQ(order(ann, command::party("invite", "Di")), "no_room");
  EXPECT_EQ(party_of(bo), "Ann, Bo, Cy");

  ann->disconnect();
  world->step(10);
  EXPECT_EQ(party_of(cy), "Bo, Ann (away), Cy");
  ann = &join("Ann");
  EXPECT_EQ(party_of(ann), "Bo, Ann, Cy");
  EXPECT_EQ(order(bo, command::party("kick", "cy")), "");
  EXPECT_TRUE(latest(cy, Message::kParty).has_party());
  EXPECT_EQ(order(bo, command::party("leave")), "");
  EXPECT_EQ(order(ann, command::party("leave")), "no_party");
}

TEST_F(Society, APartyInViewSharesAKillAndItsLootGoesByItsRule) {
  folder.write("config/quests.json", R"({"rats": {"objectives": [{"kill": "rat", "count": 9}]}})");
  handlers = R"(.on kill, brag, ref, n; return; brag: print "{name} {n}"; return)";
  gather();
  form_party(bo, "Bo");
  form_party(cy, "Cy");
  for (LocalPlayer* player : {bo, cy}) run_as(*player, R"(start_quest "rats")");
  run_as(*cy, "teleport self, 39, 2");
  const auto who_may_loot = [&] {
    run_as(*ann, R"(spawn_kind ref, "rat"; damage ref, 5)");
    world->step(2);
    return order(bo, command::pickup(bo->see("bone").id())).empty()
               ? "Bo"
               : order(ann, command::pickup(ann->see("bone").id())) + "Ann";
  };
  EXPECT_EQ(who_may_loot(), "Ann");
  EXPECT_THAT(world->log, ElementsAre("Ann 2", "Bo 2"));
  EXPECT_EQ(who_may_loot(), "Bo");
  EXPECT_EQ(latest(bo, Message::kQuests).quests().active(0).objectives(0).have(), 2U);
  EXPECT_EQ(latest(cy, Message::kQuests).quests().active(0).objectives(0).have(), 0U);
  for (const auto& [rule, looter] : {std::pair{"killer", "Ann"}, {"free", "Bo"}}) {
    order(ann, command::party("loot", rule));
    EXPECT_EQ(who_may_loot() + who_may_loot(), std::string(looter) + looter);
  }
}

TEST_F(Society, AGuildKeepsItsRanksThroughACrash) {
  gather();
  EXPECT_EQ(order(ann, command::guild("create", "Night  Owls")), "bad_name");
  EXPECT_EQ(order(ann, command::guild("create", "Night Owls")), "");
  EXPECT_EQ(order(bo, command::guild("create", "ＮＩＧＨＴ owls")), "name_taken");
  order(ann, command::guild("invite", "Bo"));
  order(bo, command::guild("accept", "Ann"));
  EXPECT_EQ(order(bo, command::guild("invite", "Cy")), "not_allowed");
  order(ann, command::guild("promote", "Bo"));
  order(bo, command::guild("invite", "Cy"));
  order(cy, command::guild("accept", "Bo"));
  EXPECT_EQ(order(bo, command::guild("kick", "Ann")), "not_allowed");
  EXPECT_EQ(order(bo, command::guild("promote", "Cy")), "not_allowed");

  world->crash();
  ann = &join("Ann");
  bo = &join("Bo");
  EXPECT_EQ(bo->next(Message::kGuild).guild().rank(), "officer");
  EXPECT_EQ(guild_of(bo), "Ann leader, Bo officer, Cy member (away)");
  EXPECT_EQ(order(ann, command::guild("promote", "Bo")), "not_allowed");
  EXPECT_EQ(order(bo, command::guild("hand_over", "Cy")), "not_allowed");
  order(ann, command::guild("hand_over", "Bo"));
  EXPECT_EQ(guild_of(bo), "Bo leader, Ann officer, Cy member (away)");
  order(bo, command::guild("leave"));
  run_as(*ann, R"(print "{guild}: {guild_rank}")");
  EXPECT_THAT(world->log, ElementsAre("Night Owls: leader"));
  order(ann, command::guild("kick", "Cy"));
  order(ann, command::guild("leave"));
  world->crash();
  EXPECT_EQ(order(&join("Cy"), command::guild("create", "Night Owls")), "");
}

TEST_F(Society, AnInvitationEndsWhenItsSenderLeavesTheGuild) {
  gather();
  for (const auto& [what, name] :
       {std::pair{"create", "Reds"}, {"invite", "Bo"}, {"leave", ""}, {"create", "Blues"}})
    ASSERT_EQ(order(ann, command::guild(what, name)), "");
  EXPECT_EQ(order(bo, command::guild("accept", "Ann")), "not_invited");
}

TEST_F(Society, AGuildIsConfirmedOnlyOnceItIsStored) {
  gather();
  world->step(10);
  ann->send(command::guild("create", "Owls"));
  // The store has found the name free, and the realm's commit is the one that waits.
  world->step(2);
  world->store_is_stalled = true;
  EXPECT_EQ(order(bo, command::chat_in("guild", "Hoo?")), "no_guild");
  EXPECT_EQ(order(ann, command::chat_in("guild", "Hoo!")), "");
  EXPECT_FALSE(ann->has_unread(Message::kGuild) || ann->has_unread(Message::kRoster));
  world->store_is_stalled = false;
  EXPECT_EQ(ann->next(Message::kGuild).guild().name(), "Owls");
}

TEST_F(Society, EachChannelReachesItsOwnAndNobodyWhoIgnoresTheSpeaker) {
  gather();
  form_party(bo, "Bo");
  order(ann, command::guild("create", "Owls"));
  order(ann, command::guild("invite", "Cy"));
  order(cy, command::guild("accept", "Ann"));
  go_to_the_inn(bo);
  const auto say_everything = [&] {
    for (const char* channel : {"", "party", "guild", "world"}) order(ann, command::chat_in(channel, "a"));
    for (const char* name : {"bo", "Cy"}) order(ann, command::whisper(name, "b"));
    world->step(100);
  };
  say_everything();
  EXPECT_THAT(heard_by(ann), ElementsAre(":a", "party:a", "guild:a", "world:a", "whisper:b", "whisper:b"));
  EXPECT_THAT(heard_by(bo), ElementsAre("party:a", "world:a", "whisper:b"));
  EXPECT_THAT(heard_by(cy), ElementsAre(":a", "guild:a", "world:a", "whisper:b"));
  EXPECT_EQ(order(cy, command::chat_in("party", "a")), "no_party");
  EXPECT_EQ(order(cy, command::whisper("Di", "a")), "not_online");

  for (LocalPlayer* player : {bo, cy}) order(player, command::ignore("ANN"));
  cy = &join("Cy");
  EXPECT_THAT(cy->next(Message::kIgnored).ignored().names(), ElementsAre("ann"));
  say_everything();
  order(ann, command::trade(ann->see("Cy").id()));
  order(ann, command::party("invite", "Cy"));
  EXPECT_THAT(heard_by(bo), ElementsAre());
  EXPECT_THAT(heard_by(cy), ElementsAre());
  EXPECT_FALSE(cy->has_unread(Message::kInvitation) || cy->has_unread(Message::kTrade));
  order(bo, command::ignore("Ann", true));
  say_everything();
  EXPECT_EQ(heard_by(bo).size(), 3U);
}

TEST_F(Society, AFloodIsCutOffAndLoggingInAgainDoesNotRenewIt) {
  gather();
  for (int sent = 0; sent < 100; ++sent) ann->send(command::whisper("Bo", "spam"));
  world->step(3);
  EXPECT_EQ(heard_by(bo).size(), 20U);
  EXPECT_EQ(ann->next_error(), "too_fast");
  ann = &join("Ann");
  for (int sent = 0; sent < 100; ++sent) ann->send(command::whisper("Bo", "spam"));
  world->step(3);
  EXPECT_LT(heard_by(bo).size(), 5U);
}

TEST_F(Society, WorldChatHasAWaitOfItsOwn) {
  gather(R"(, "world_chat_interval_ms": 60000)");
  EXPECT_EQ(order(ann, command::chat_in("world", "first")), "");
  EXPECT_EQ(order(ann, command::whisper("Bo", "psst")), "");
  ann = &join("Ann");
  EXPECT_EQ(order(ann, command::chat_in("world", "again")), "too_fast");
  world->step(1200);
  EXPECT_EQ(order(ann, command::chat_in("world", "again")), "");
}

}  // namespace

}  // namespace passerby::test
