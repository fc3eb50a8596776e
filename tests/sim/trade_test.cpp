#include "sim/smithy.hpp"

namespace passerby::test {
namespace {

class Trading : public Smithy {
 protected:
  void begin(const Gifts& anns, const Gifts& bobs, const std::string& talk = "return") {
    open(talk);
    ann = &enter("Ann", anns);
    bob = &enter("Bob", bobs);
    ann->send(command::trade(ann->see("Bob").id()));
    const wire::Trade invitation = bob->next(Message::kTrade).trade();
    ASSERT_EQ(invitation.state(), "invited");
    bob->send(command::trade(invitation.partner()));
  }

  /// As Bob sees it once all that was sent has been dealt with.
  wire::Trade latest() {
    world->step(3);
    while (bob->has_unread(Message::kTrade)) seen_ = bob->next(Message::kTrade).trade();
    return seen_;
  }

  void both(wire::ClientMessage (*agree)(std::uint32_t)) {
    const std::uint32_t revision = latest().revision();
    ann->send(agree(revision));
    bob->send(agree(revision));
  }

  void swap(const Gifts& from_ann, const Gifts& from_bob) {
    ann->send(command::offer(from_ann));
    bob->send(command::offer(from_bob));
    both(command::lock);
    both(command::confirm);
  }

  LocalPlayer* ann = nullptr;
  LocalPlayer* bob = nullptr;

 private:
  wire::Trade seen_;
};

TEST_F(Trading, TwoFullBagsCanSwap) {
  begin({{"sword", 0}, {"rock", 0}, {"apple", 4}}, {{"rock", 0}, {"gold", 40}, {"apple", 6}});
  swap({{"sword", 1}, {"apple", 4}}, {{"gold", 40}});
  EXPECT_EQ(latest().state(), "done");
  EXPECT_EQ(ann->next_inventory(), "gold 40, rock 1");
  EXPECT_EQ(bob->next_inventory(), "rock 1, sword 1, apple 10");
}

TEST_F(Trading, ItIsRefusedWholeIfOneFinalBagWouldNotFit) {
  begin({{"apple", 5}}, {{"rock", 0}, {"gold", 40}, {"apple", 6}});
  swap({{"apple", 5}}, {{"gold", 39}});
  EXPECT_EQ(ann->next_error(), "no_room");
  EXPECT_EQ(bob->next_error(), "no_room");
  EXPECT_FALSE(latest().mine().locked() || ann->has_unread(Message::kInventory));
  swap({{"apple", 5}}, {{"gold", 40}});
  EXPECT_EQ(bob->next_inventory(), "rock 1, apple 1, apple 10");
}

TEST_F(Trading, AChangedOfferCancelsLocksAndConfirmations) {
  begin({{"gold", 50}}, {{"sword", 0}});
  ann->send(command::offer({{"gold", 50}}));
  bob->send(command::offer({{"sword", 1}}));
  EXPECT_EQ(refusal_of(*bob, command::confirm(latest().revision())), "not_locked");
  both(command::lock);
  const std::uint32_t agreed = latest().revision();
  ann->send(command::confirm(agreed));
  ann->send(command::offer({{"gold", 1}}));
  EXPECT_EQ(refusal_of(*bob, command::confirm(agreed)), "stale_revision");
  const wire::Trade now = latest();
  EXPECT_EQ(now.theirs().items(0).count(), 1U);
  EXPECT_FALSE(now.theirs().confirmed() || now.theirs().locked() || now.mine().locked());
}

TEST_F(Trading, WhatIsOfferedCannotBeSpiritedAwayAtTheLastMoment) {
  begin({{"gold", 50}}, {{"sword", 0}});
  EXPECT_EQ(refusal_of(*ann, command::offer({{"gold", 30}, {"gold", 30}})), "not_enough");
  ann->send(command::offer({{"gold", 50}}));
  both(command::lock);
  const std::uint32_t agreed = latest().revision();
  ann->send(command::confirm(agreed));
  ann->send(command::drop("gold", 1));
  EXPECT_EQ(refusal_of(*bob, command::confirm(agreed)), "stale_revision");
  EXPECT_EQ(latest().theirs().items_size(), 0);
}

TEST_F(Trading, AChangeToAnOfferedItemsStateIsShownAndUnlocks) {
  begin({{"sword", 0}}, {}, R"(set_state 0, "refine", -9)");
  ann->send(command::offer({{"sword", 1}}));
  both(command::lock);
  talk_through(*ann);
  EXPECT_EQ(latest().theirs().items(0).state().values().at("refine"), -9);
  EXPECT_FALSE(latest().mine().locked());
}

TEST_F(Trading, DoneIsSaidOnlyOnceItIsStored) {
  begin({{"gold", 50}}, {});
  world->store_is_stalled = true;
  swap({{"gold", 50}}, {});
  EXPECT_EQ(latest().state(), "open");
  world->store_is_stalled = false;
  EXPECT_EQ(latest().state(), "done");
}

TEST_F(Trading, DecliningWalkingOffOrLeavingCancels) {
  const std::vector<std::function<void()>> ways{
      [&] { ann->send(command::decline()); }, [&] { ann->send(command::move(8, 0)); },
      [&] { ann->send(command::move(0, 1)); }, [&] { ann->disconnect(); }};
  for (const auto& part : ways) {
    begin({}, {});
    ASSERT_EQ(latest().state(), "open");
    part();
    world->step(20);
    EXPECT_EQ(latest().state(), "cancelled");
  }
}

TEST_F(Trading, DoneReachesATravellerAndNoNewTradeComesBeforeIt) {
  begin({{"gold", 50}}, {});
  world->store_is_stalled = true;
  swap({{"gold", 50}}, {});
  EXPECT_EQ(refusal_of(*ann, command::trade(ann->see("Bob").id())), "already_trading");
  bob->send(command::move(0, 1));
  world->step(10);
  world->store_is_stalled = false;
  EXPECT_EQ(latest().state(), "done");
  EXPECT_EQ(bob->next_inventory(), "gold 50");
}

TEST_F(Trading, AnInvitationCanBeDeclined) {
  open();
  ann = &enter("Ann");
  bob = &enter("Bob");
  ann->send(command::trade(ann->see("Bob").id()));
  bob->send(command::decline());
  EXPECT_EQ(ann->next(Message::kTrade).trade().state(), "cancelled");
  bob->send(command::trade(bob->see("Ann").id()));
  EXPECT_EQ(ann->next(Message::kTrade).trade().state(), "invited");
}

TEST_F(Trading, AThirdPlayerCannotJoinIn) {
  begin({}, {});
  LocalPlayer& eve = enter("Eve");
  EXPECT_EQ(refusal_of(eve, command::trade(eve.see("Ann").id())), "already_trading");
  EXPECT_EQ(refusal_of(eve, command::trade(eve.see("Eve").id())), "unknown_target");
}

}  // namespace
}  // namespace passerby::test
