#include "sim/two_towns.hpp"
#include "store/ledger/audit.hpp"

namespace passerby::test {
namespace {

using testing::ElementsAre;

class Post : public TwoTowns {
 protected:
  void SetUp() override {
    gather(R"(, "bag_slots": 2, "chat_interval_ms": 0)");
    run_as(*ann, R"(give "bone", 10; give "dagger", 1; set_state 1, "edge", 7)");
  }

  void TearDown() override {
    const store::Audit audit = store::audit(world->store().books());
    EXPECT_THAT(audit.problems, ElementsAre());
    EXPECT_EQ(audit.totals.at("bone"), 10);
  }

  static wire::Mailbox mailbox_of(Player* player) { return latest(player, Message::kMailbox).mailbox(); }
};

TEST_F(Post, ALetterWaitsForOneWhoIsAwayThroughACrashWithItsItemsIntact) {
  bo->disconnect();
  EXPECT_EQ(order(ann, command::mail("BO", "Gift", "Enjoy.", {{"bone", 4}, {"dagger", 1}})), "");
  EXPECT_TRUE(ann->has_unread(Message::kMailSent));
  world->crash();
  bo = &join("Bo");
  const wire::Letter letter = bo->next(Message::kMailbox).mailbox().letters(0);
  EXPECT_EQ(letter.from() + letter.subject() + letter.text(), "AnnGiftEnjoy.");
  EXPECT_EQ(order(bo, command::delete_mail(letter.id())), "not_empty");

  run_as(*bo, R"(give "snack", 1)");
  EXPECT_EQ(order(bo, command::take_mail(letter.id())), "no_room");
  run_as(*bo, R"(take "snack", 1)");
  world->step(4);
  take_all(*bo, Message::kInventory);
  for (int times = 0; times < 2; ++times) bo->send(command::take_mail(letter.id()));
  EXPECT_EQ(bo->next_inventory(), "bone 4, dagger{edge 7} 1");
  EXPECT_EQ(bo->next_error(), "not_enough");
  EXPECT_EQ(order(bo, command::delete_mail(letter.id())), "");
  EXPECT_EQ(order(bo, command::take_mail(letter.id())), "unknown_letter");
}

TEST_F(Post, NothingIsConfirmedBeforeItIsStored) {
  world->step(4);
  ann->unread.clear();
  world->store_is_stalled = true;
  order(ann, command::mail("Bo", "", "", {{"bone", 4}}));
  EXPECT_FALSE(ann->has_unread(Message::kMailSent) || ann->has_unread(Message::kInventory) ||
               bo->has_unread(Message::kMailbox));
  world->store_is_stalled = false;
  EXPECT_EQ(bo->next(Message::kMailbox).mailbox().letters(0).items(0).count(), 4U);
}

TEST_F(Post, EachLetterIsConfirmedByItsTokenEvenToOneWhoHasMovedOn) {
  for (const std::uint32_t token : {7U, 8U}) {
    wire::ClientMessage letter = command::mail("Bo", "", "");
    letter.mutable_mail()->set_token(token);
    ann->send(letter);
  }
  world->store_is_stalled = true;
  run_as(*ann, R"(teleport_to self, "door", "inn")");
  world->store_is_stalled = false;
  EXPECT_EQ(ann->next(Message::kMailSent).mail_sent().token(), 7U);
  EXPECT_EQ(ann->next(Message::kMailSent).mail_sent().token(), 8U);
}

TEST_F(Post, AScriptCannotFillAMailboxWithoutEnd) {
  run_as(
      *bo,
      R"(again: send_mail "Imp", "", "", "snack", 1; iffail full; wait 1; jump again; full: print "full")");
  world->until("the mailbox to be full", [&] { return times_logged("full") == 1; });
  world->step(4);
  const wire::Mailbox mailbox = mailbox_of(bo);
  EXPECT_EQ(mailbox.letters_size(), 200);
  EXPECT_TRUE(mailbox.letters(0).from_game());
}

TEST_F(Post, WhatCannotBeDeliveredComesBack) {
  order(bo, command::ignore("Ann"));
  for (int letters = 0; letters < 50; ++letters) bo->send(command::mail("Cy", "", ""));
  world->step(10);
  for (const char* name : {"Nobody", "Bo", "Cy"}) order(ann, command::mail(name, "", "", {{"bone", 1}}));
  std::vector<std::string> returned;
  const wire::Mailbox mailbox = mailbox_of(ann);
  for (const wire::Letter& letter : mailbox.letters())
    returned.push_back(letter.returned_from() + letter.items(0).item());
  EXPECT_THAT(returned, ElementsAre("Nobodybone", "Bobone", "Cybone"));
  EXPECT_EQ(order(cy, command::mail("Ann", "", "")), "no_room");
}

TEST_F(Post, ABadLetterTakesNothing) {
  EXPECT_EQ(order(ann, command::mail("", "", "", {{"bone", 1}})), "bad_name");
  EXPECT_EQ(order(ann, command::mail("Bo", std::string(101, 'x'), "", {{"bone", 1}})), "bad_text");
  EXPECT_EQ(order(ann, command::mail("Bo", "", "", {{"bone", 6}, {"bone", 6}})), "not_enough");
  EXPECT_EQ(order(ann, command::mail("Bo", "", "", {{"bone", 0}})), "bad_count");
  EXPECT_EQ(order(ann, command::mail("Bo", "", "", {9, {"bone", 1}})), "no_room");
  EXPECT_EQ(world->stored("Ann").bag().stacks(0).count(), 10U);
}

}  // namespace

}  // namespace passerby::test
