#include <fmt/core.h>

#include "sim/two_towns.hpp"

namespace passerby::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// A script's say in players' commands.
class Rules : public TwoTowns {
 protected:
  Rules() {
    folder.write("config/shops.json",
                 R"({"stall": {"currency": "snack", "buys": {"bone": 1, "dagger": 1}}})");
    folder.script("clerk",
                  R"(.on talk, serve; serve: ifequal player.name, "Bo", bank; open_shop "stall"; return
                              bank: open_bank)");
    draw({{"npc", "Clerk", {3, 2}, {{"script", "clerk"}}}});
  }

  /// The reason that it is refused for, if it is.
  std::string reason_for(LocalPlayer* player, const wire::ClientMessage& command) {
    player->send(command);
    world->step(10);
    return player->has_unread(Message::kError) ? player->next(Message::kError).error().message() : "";
  }

  [[nodiscard]] std::uint32_t held(const std::string& name, const std::string& item) const {
    const records::Character character = world->stored(name);
    std::uint32_t count = 0;
    for (const records::Stack& stack : character.bag().stacks())
      count += stack.item() == item ? stack.count() : 0;
    return count;
  }
};

TEST_F(Rules, OneHandlerRefusesEveryWayOfPartingWithAnItem) {
  for (const char* kind : {"drop", "destroy", "mail", "offer", "sell", "deposit", "equip"})
    handlers += fmt::format(".before {}, judge, order\n", kind);
  handlers += R"(judge: ifequal order.stack.item, "dagger", no; return
                 no: refuse "No {order.command} for a {order.stack.name}.")";
  gather();
  for (LocalPlayer* player : {ann, bo}) {
    run_as(*player, R"(give "dagger", 1; give "bone", 5)");
    player->talk_to("Clerk");
  }
  EXPECT_EQ(reason_for(ann, command::drop("dagger", 1)), "No drop for a dagger.");
  EXPECT_EQ(reason_for(ann, command::destroy("dagger", 1)), "No destroy for a dagger.");
  EXPECT_EQ(reason_for(ann, command::equip("dagger")), "No equip for a dagger.");
  EXPECT_EQ(reason_for(ann, command::sell("dagger", 1)), "No sell for a dagger.");
  EXPECT_EQ(reason_for(bo, command::deposit("dagger", 1)), "No deposit for a dagger.");
  EXPECT_EQ(reason_for(ann, command::mail("Bo", "", "", {{"dagger", 1}})), "No mail for a dagger.");
  EXPECT_EQ(order(ann, command::sell("bone", 1)), "");
  EXPECT_EQ(order(ann, command::destroy("bone", 1)), "");
  EXPECT_EQ(order(ann, command::trade(ann->see("Bo").id())), "");
  EXPECT_EQ(order(bo, command::trade(bo->see("Ann").id())), "");
  EXPECT_EQ(reason_for(ann, command::offer({{"dagger", 1}})), "No offer for a dagger.");
  EXPECT_EQ(held("Ann", "dagger") + held("Bo", "dagger"), 2U);
  EXPECT_EQ(held("Ann", "bone"), 3U);
}

TEST_F(Rules, AnItemsScriptIsAskedFirstWhereverItIsAmongTheGoods) {
  folder.write("config/items.json",
               R"({"bone": {"stack": 10}, "snack": {"stack": 10}, "dagger": {"script": "heirloom"}})");
  folder.write("config/npcs.json", "{}");
  folder.script("heirloom", R"(.before mail, no, order; no: refuse "Not {order.stack.item}.", "heirloom")");
  handlers = R"(.before mail, note; note: print "player"; return)";
  gather();
  run_as(*ann, R"(give "dagger", 1; give "bone", 5)");
  EXPECT_EQ(order(ann, command::mail("Bo", "", "", {{"bone", 1}, {"dagger", 1}})), "heirloom");
  EXPECT_THAT(world->log, IsEmpty());
  EXPECT_EQ(order(ann, command::mail("Bo", "", "", {{"bone", 1}})), "");
  EXPECT_THAT(world->log, ElementsAre("player"));
}

TEST_F(Rules, EachHandlerSeesWhatThoseBeforeItAmended) {
  folder.script("field", R"(.before chat, mark, said; mark: amend {text: "{said.text}!"})");
  draw({}, {{"script", "field"}});
  handlers = R"(.before chat, mend, said; .after chat, note, said
                mend: set n, said.text; replace n, "darn", "dear"; amend {text: n}; return
                note: print said.text; return)";
  gather();
  run_as(*ann, "return");
  EXPECT_EQ(order(ann, command::chat("oh darn")), "");
  EXPECT_EQ(bo->next_chat(), "oh dear!");
  EXPECT_THAT(world->log, ElementsAre("oh dear!"));
}

TEST_F(Rules, ARefusalUndoesItsRunAndAFaultOpensNoHole) {
  faults_are_meant = true;
  handlers = R"(.before drop, pay; .before destroy, slip; .before equip, quit; .after drop, note
                pay: give "snack", 1; refuse "No."
                slip: div n, 0; return
                quit: abort
                note: print "dropped"; return)";
  gather();
  run_as(*ann, R"(give "dagger", 1)");
  EXPECT_EQ(reason_for(ann, command::drop("dagger", 1)), "No.");
  EXPECT_EQ(order(ann, command::destroy("dagger", 1)), "refused");
  EXPECT_EQ(order(ann, command::equip("dagger")), "refused");
  EXPECT_EQ(held("Ann", "dagger"), 1U);
  EXPECT_EQ(held("Ann", "snack"), 0U);
  EXPECT_EQ(times_logged("dropped"), 0);
}

TEST_F(Rules, AHandlerMayAskFirst) {
  handlers = R"(.before destroy, ask
                ask: menu "Really?", "Yes", yes, "No", no
                yes: return
                no: refuse "Kept.")";
  gather();
  run_as(*ann, R"(give "bone", 3)");
  ann->send(command::destroy("bone", 1));
  EXPECT_EQ(reason_for(ann, command::answer(ann->next_page().prompt(), 1)), "Kept.");
  ann->send(command::destroy("bone", 1));
  const std::uint32_t prompt = ann->next_page().prompt();
  EXPECT_EQ(held("Ann", "bone"), 3U);
  EXPECT_EQ(order(ann, command::answer(prompt, 0)), "");
  EXPECT_EQ(held("Ann", "bone"), 2U);

  ann->send(command::destroy("bone", 1));
  ann->next_page();
  ann->disconnect();
  world->step(40);
  EXPECT_EQ(held("Ann", "bone"), 2U);
}

TEST_F(Rules, WhatIsSwappedInWhileAHandlerWaitsIsNotLetThrough) {
  handlers = ".before drop, ponder; ponder: wait 2s; return";
  gather();
  run_as(*ann, R"(give "dagger", 2)");
  ann->send(command::drop("dagger", 1));
  EXPECT_EQ(order(ann, command::destroy("dagger", 1)), "");
  EXPECT_EQ(ann->next_error(), "stale_revision");
  EXPECT_EQ(held("Ann", "dagger"), 1U);
}

TEST_F(Rules, APlayerHasOnlySoManyCommandsWaiting) {
  handlers = ".before face, ponder; ponder: wait 1m; return";
  gather();
  run_as(*ann, "return");
  for (int sent = 0; sent < 16; ++sent) EXPECT_EQ(order(ann, command::face(90)), "");
  EXPECT_EQ(order(ann, command::face(90)), "too_fast");
  EXPECT_EQ(order(bo, command::face(90)), "");
}

TEST_F(Rules, NeitherASwapNorAnAmendmentGetsPastAnItemsOwn) {
  folder.write("config/items.json",
               R"({"bone": {"stack": 10}, "snack": {"stack": 10}, "dagger": {"equip": "hand"},
                                        "thorn": {"equip": "hand", "script": "cursed"}})");
  folder.script("cursed", R"(.before unequip, no; .before drop, no; no: refuse "Cursed.")");
  handlers = R"(.before drop, other; other: amend {item: "thorn"}; return)";
  gather();
  run_as(*ann, R"(give "thorn", 2; give "dagger", 1; give "bone", 1)");
  EXPECT_EQ(order(ann, command::equip("thorn")), "");
  EXPECT_EQ(reason_for(ann, command::equip("dagger")), "Cursed.");
  EXPECT_EQ(reason_for(ann, command::drop("bone", 1)), "Cursed.");
}

TEST_F(Rules, OneThatIsCutOffIsAnswered) {
  handlers = R"(.before destroy, ask; .receive out, out; ask: say "Really?"; return
                out: teleport_to self, "door", "inn"; return)";
  gather();
  run_as(*ann, R"(give "bone", 1)");
  for (const wire::ClientMessage& interruption : {command::farewell(), command::custom("out")}) {
    EXPECT_EQ(order(ann, command::destroy("bone", 1)), "");
    EXPECT_EQ(order(ann, interruption), "refused");
    EXPECT_FALSE(ann->has_unread(Message::kError));
  }
  EXPECT_EQ(held("Ann", "bone"), 1U);
}

TEST_F(Rules, ScriptsHearOfTradesAndGuildsOnlyOnceTheyHaveComeAbout) {
  handlers = R"(.on traded, tax, partner, given, received; .on guild_change, note, old
                tax:  get ref, received, 0; iffail done; take ref.item, 1; print "{name} from {partner.name}"
                done: return
                note: print "{name}: {old} to {guild}"; return)";
  gather();
  run_as(*ann, R"(give "bone", 5)");
  order(ann, command::trade(ann->see("Bo").id()));
  order(bo, command::trade(bo->see("Ann").id()));
  order(ann, command::offer({{"bone", 5}}));
  const std::uint32_t revision = latest(ann, Message::kTrade).trade().revision();
  for (const auto& step : {command::lock(revision), command::confirm(revision)}) {
    for (LocalPlayer* player : {ann, bo}) EXPECT_EQ(order(player, step), "");
  }
  EXPECT_EQ(held("Bo", "bone"), 4U);
  EXPECT_EQ(order(ann, command::guild("create", "Owls")), "");
  EXPECT_EQ(order(bo, command::guild("create", "Owls")), "name_taken");
  EXPECT_THAT(world->log, ElementsAre("Bo from Ann", "Ann: 0 to Owls"));
}

TEST_F(Rules, AnItemsUseIsTakenBackWithAReason) {
  folder.script("snack", R"(refuse "You are full.")");
  gather();
  run_as(*ann, R"(give "snack", 1)");
  EXPECT_EQ(reason_for(ann, command::use("snack")), "You are full.");
  EXPECT_EQ(held("Ann", "snack"), 1U);
}

TEST_F(Rules, AGamesOwnCommandIsHeardByNobodyElse) {
  handlers = R"(.command roll, roll, text; roll: print "[{text}]"; return)";
  gather();
  run_as(*ann, "return");
  for (const char* line : {"/roll 2 6", " /ROLL ", "/rolling"})
    EXPECT_EQ(order(ann, command::chat(line)), "");
  EXPECT_THAT(world->log, ElementsAre("[2 6]", "[]"));
  EXPECT_EQ(bo->next_chat(), "/rolling");
}

TEST_F(Rules, CheckNamesAHandlerThatCouldNeverRunAndWordsThatAreNeverSent) {
  folder.script("player", ".before dorp, a\n.before login, a\n.command \"two words\", a\na: return");
  EXPECT_THAT(folder.faults(), ElementsAre(HasSubstr("did you mean 'drop'"), HasSubstr("reaches no script"),
                                           HasSubstr("one word")));
  folder.script("player", R"(.before drop, a; a: tell "bound"; abort)");
  EXPECT_THAT(folder.faults(), ElementsAre(HasSubstr("refuse")));
}

}  // namespace
}  // namespace passerby::test
