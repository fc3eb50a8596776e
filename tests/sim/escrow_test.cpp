// Items in rows and in transactions, and the letters that carry them.
#include "sim/two_towns.hpp"
#include "store/ledger/audit.hpp"

namespace passerby::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Escrow : public TwoTowns {
 protected:
  Escrow() { handlers = ".table pots"; }

  void play(LocalPlayer* player, const std::string& code) {
    run_as(*player, code);
    world->step(12);
  }

  static std::string bag_of(LocalPlayer* player) {
    std::string last;
    while (player->has_unread(Message::kInventory)) last = player->next_inventory();
    return last;
  }

  std::vector<std::string> subjects_for(const std::string& name) {
    std::vector<std::string> subjects;
    const records::Character stored = world->stored(name);
    for (const records::Letter& letter : stored.letters()) subjects.push_back(letter.subject());
    return subjects;
  }

  void TearDown() override {
    TwoTowns::TearDown();
    EXPECT_THAT(store::audit(world->store().books()).problems, testing::IsEmpty());
  }
};

TEST_F(Escrow, APotTakesFromSeveralAndGivesEachTheirOwnBackWhenItEnds) {
  gather();
  play(ann, R"(give "bone", 5; put_row "pots", 1, {}; escrow "pots", 1, "bone", 4)");
  play(bo, R"(give "bone", 5; escrow "pots", 1, "bone", 3)");
  bo->disconnect();
  play(cy, R"(release "pots", 1, "bone", 1; discard "pots", 1, "bone", 1; delete_row "pots", 1)");
  EXPECT_EQ(bag_of(cy), "bone 1");
  EXPECT_EQ(latest(ann, Message::kMailbox).mailbox().letters(0).items(0).count(), 2U);
  EXPECT_EQ(join("Bo").next(Message::kMailbox).mailbox().letters(0).items(0).count(), 3U);
  EXPECT_EQ(store::audit(world->store().books()).totals["bone"], 9);
}

TEST_F(Escrow, ARefusalGivesBackWhatWasSpentAndMakesNothing) {
  gather();
  play(ann, R"(give "dagger", 1; set_state 0, "edge", 7; give "bone", 2)");
  play(
      ann,
      R"(spend "dagger", 1; grant "snack", 9; post_letter "Bo", "", "Hi", ""; enclose "bone", 2; enclose_new "snack", 1
               webhook "shop", "sold", 1; require_row "pots", 1; confirm; iffail no; return; no: count_item n, "bone"; print n)");
  EXPECT_THAT(world->log, ElementsAre("2"));
  EXPECT_EQ(bag_of(ann), "dagger{edge 7} 1, bone 2");
  EXPECT_THAT(subjects_for("Bo"), ElementsAre());
  EXPECT_TRUE(world->store().take_webhooks("shop", 1, {}).empty());
}

TEST_F(Escrow, AStepThatFailsInTheZoneTakesTheOthersWithIt) {
  gather();
  play(ann,
       R"(give "bone", 2; grant "dagger", 1; spend "bone", 2; spend "snack", 1; iffail done; done: return)");
  EXPECT_EQ(bag_of(ann), "bone 2");
}

TEST_F(Escrow, AFaultLeavesNoTrace) {
  faults_are_meant = true;
  gather();
  play(ann, R"(give "bone", 2)");
  play(ann, R"(put_row "pots", 1, {}; escrow "pots", 1, "bone", 2; div n, 0)");
  play(ann,
       R"(count_item n, "bone"; print n; get_row n, "pots", 1; iffail none; return; none: print "none")");
  EXPECT_THAT(world->log, ElementsAre(HasSubstr("division by zero"), "2", "none"));
}

TEST_F(Escrow, WhatTheStoreCannotDoIsLoggedWithItsLine) {
  faults_are_meant = true;
  gather();
  play(ann, R"(put_row "pots", 1, {n: "one"}; add_to_row "pots", 1, "n", 1)");
  EXPECT_THAT(world->log,
              ElementsAre("player.npc:3: the transaction is refused, since the field 'n' is no number"));
}

TEST_F(Escrow, ARefusalThatNobodyAskedForOrWaitsForIsAFault) {
  faults_are_meant = true;
  gather();
  play(ann, R"(require_row "pots", 1)");
  play(ann, R"(post_letter "Nobody", "", "", ""; verdict n; print n.cause)");
  play(ann, R"(post_letter "Nobody", "", "", "")");
  EXPECT_THAT(world->log,
              ElementsAre("no_character", HasSubstr("refused, since there is no such character")));
}

TEST_F(Escrow, DonationsStackWhoeverGaveThemAndEndWithTheRow) {
  gather();
  for (LocalPlayer* player : {ann, bo, cy})
    play(player, R"(give "bone", 2; update_row "pots", 1, {}; donate "pots", 1, "bone", 2)");
  play(ann, R"(get_row n, "pots", 1; print n.items; delete_row "pots", 1)");
  EXPECT_THAT(world->log,
              ElementsAre(testing::MatchesRegex(R"(\[\{count: 6, [^{]*owner: 0, state: \{\}\}\])")));
  EXPECT_EQ(store::audit(world->store().books()).totals["bone"], 0);
}

TEST_F(Escrow, OneTakesOnesOwnFirstAndCanPickASingleItem) {
  handlers += "; .var second";
  gather();
  play(ann, R"(give "dagger", 2; set_state 1, "edge", 7; give "bone", 4; put_row "pots", 1, {}
               escrow "pots", 1, "dagger", 1, 0; escrow "pots", 1, "dagger", 1, 1; escrow "pots", 1, "bone", 4)");
  play(bo, R"(give "bone", 2; escrow "pots", 1, "bone", 2; get_row n, "pots", 1; get second, n.items, 1
              release "pots", 1, "dagger", 1, second.id; release "pots", 1, "bone", 2; delete_row "pots", 1)");
  EXPECT_EQ(bag_of(bo), "dagger{edge 7} 1, bone 2");
  EXPECT_THAT(subjects_for("Bo"), ElementsAre());
}

TEST_F(Escrow, OfAParcelAsMuchAsFitsGoesIntoTheBag) {
  gather(R"(, "bag_slots": 2)");
  play(ann, R"(grant "bone", 45)");
  EXPECT_EQ(bag_of(ann), "bone 10, bone 10");
  EXPECT_EQ(world->stored("Ann").letters(0).stacks_size(), 3);
}

TEST_F(Escrow, AParcelThatDoesNotFitIsALetterAndFollowsThroughAPortal) {
  gather(R"(, "bag_slots": 1)");
  play(ann, R"(give "bone", 1; grant "dagger", 1; teleport_to self, "door", "inn")");
  world->step(10);
  EXPECT_THAT(subjects_for("Ann"), ElementsAre("No room in your bag"));
}

TEST_F(Escrow, NothingTellsOfATransactionBeforeItIsStored) {
  gather();
  world->store_is_stalled = true;
  play(ann, R"(put_row "pots", 1, {}; tell "Listed")");
  EXPECT_FALSE(ann->has_unread(Message::kNotice));
  world->store_is_stalled = false;
  EXPECT_EQ(ann->next(Message::kNotice).notice().text(), "Listed");
}

TEST_F(Escrow, AFullMailboxPushesNothingOutAndTheRestComesAsThereIsRoom) {
  gather();
  play(ann, R"(again: add n, 1; post_letter name, "Game", n, ""; ifless n, 102, again)");
  ASSERT_EQ(subjects_for("Ann").size(), 100U);
  EXPECT_EQ(subjects_for("Ann").front(), "1");
  order(ann, command::delete_mail(1));
  EXPECT_EQ(subjects_for("Ann").back(), "101");
  order(ann, command::delete_mail(2));
  EXPECT_EQ(subjects_for("Ann").back(), "102");
}

TEST_F(Escrow, ALetterThatNobodyFetchesGoesBack) {
  gather(R"(, "letter_days": 3)");
  bo->disconnect();
  play(ann, R"(give "bone", 2; post_letter "Bo", "Game", "A prize", "")");
  ASSERT_EQ(order(ann, command::mail("Bo", "Rent", "", {{"bone", 2}})), "");
  world->clock += std::chrono::hours(71);
  world->step(10);
  EXPECT_THAT(subjects_for("Ann"), ElementsAre());
  world->clock += std::chrono::hours(2);
  EXPECT_EQ(ann->next(Message::kMailbox).mailbox().letters(0).returned_from(), "Bo");
  join("Bo").next(Message::kMailbox);
  EXPECT_THAT(subjects_for("Bo"), ElementsAre("A prize"));
}

}  // namespace
}  // namespace passerby::test
