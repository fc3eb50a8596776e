// What one player, or one script, can make others receive.
#include <fmt/core.h>

#include "sim/two_towns.hpp"

namespace passerby::test {
namespace {

using testing::HasSubstr;

class Flooding : public TwoTowns {
 protected:
  /// Ann sends it four times in every tick. Gives how many bytes Bo gets in a second, once her burst is
  /// spent.
  std::size_t rate_of(const std::function<void()>& send) {
    constexpr std::size_t seconds = 10;
    std::size_t before = 0;
    for (std::size_t tick = 0; tick < 40 * seconds; ++tick) {
      if (tick == 20 * seconds) before = bo->bytes_received;
      for (int times = 0; times < 4; ++times) send();
      world->step();
    }
    EXPECT_EQ(latest(ann, Message::kError).error().code(), "too_fast");
    EXPECT_FALSE(bo->has_unread(Message::kError));
    return (bo->bytes_received - before) / seconds;
  }

  static wire::ClientMessage custom_text(const std::string& kind, const std::string& text) {
    wire::ClientMessage message = command::custom(kind);
    message.mutable_custom()->add_values()->set_string_value(text);
    return message;
  }

  const std::string emoji = [] {
    std::string text;
    for (int count = 0; count < 1000; ++count) text += "🙂";
    return text;
  }();
  /// The rate, and room for the message that overdraws it.
  static constexpr std::size_t allowed = 4096 * 5 / 4;
};

TEST_F(Flooding, ATalkerIsHeldToARateInBytes) {
  gather();
  const std::size_t rate = rate_of([&] { ann->send(command::chat(emoji)); });
  EXPECT_THAT(rate, testing::AllOf(testing::Gt(3000U), testing::Lt(allowed)));
}

TEST_F(Flooding, SoIsOneWhoWhispers) {
  gather(R"(, "chat_interval_ms": 0)");
  EXPECT_LT(rate_of([&] { ann->send(command::whisper("Bo", emoji)); }), allowed);
}

TEST_F(Flooding, AndOneWhoseWordsAScriptPassesOn) {
  folder.script("player",
                R"(.receive say, say, text; say: find_player result, "Bo"; attach result; tell text)");
  gather();
  EXPECT_LT(rate_of([&] { ann->send(custom_text("say", emoji)); }), 2 * allowed);
}

TEST_F(Flooding, EvenByWayOfASignalAndATimer) {
  folder.script("player", R"(.receive say, say, text; .on relay, relay, text; .on ring, ring, text
                             say:   signal self, relay, text; return
                             relay: start_timer ring, 1, text; return
                             ring:  shout text)");
  gather();
  EXPECT_LT(rate_of([&] { ann->send(custom_text("say", emoji)); }), 2 * allowed);
}

TEST_F(Flooding, AndOneWhoKeepsChangingAnOffer) {
  gather();
  run_as(*ann, R"(give "dagger", 30)");
  order(ann, command::trade(ann->see("Bo").id()));
  order(bo, command::trade(bo->see("Ann").id()));
  EXPECT_LT(rate_of([&] { ann->send(command::offer({{"dagger", 30}})); }), allowed);
}

TEST_F(Flooding, AFullMailboxIsNotSentAgainForEachLetter) {
  gather(R"(, "chat_interval_ms": 0, "player_output_bytes_per_s": 1000000)");
  for (int letter = 0; letter < 25; ++letter) ann->send(command::mail("Bo", "Long", emoji));
  world->step(100);
  const std::size_t before = bo->bytes_received;
  for (int letter = 0; letter < 20; ++letter) {
    ann->send(command::mail("Bo", "Short", ""));
    world->step(4);
  }
  world->step(80);
  EXPECT_EQ(latest(bo, Message::kMailbox).mailbox().letters_size(), 45);
  EXPECT_LT(bo->bytes_received - before, 4 * 25 * emoji.size());
}

TEST_F(Flooding, APortalDoesNotRenewTheAllowance) {
  gather();
  run_as(*ann, R"(wait 200ms; teleport_to self, "door", "inn")");
  for (int line = 0; line < 5; ++line) ann->send(command::chat(emoji));
  ann->until("the inn", [&] { return ann->zone() == "inn"; });
  take_all(*ann, Message::kError);
  for (int line = 0; line < 2; ++line) ann->send(command::chat(emoji));
  EXPECT_EQ(ann->next_error(), "too_fast");
}

TEST_F(Flooding, ACrowdedViewFillsAsFastAsTheConnectionTakesIt) {
  gather();
  run_as(*cy, R"(more: spawn ref, "One of the crowd"; add n, 1; ifless n, 8000, more)");
  world->step(4);
  ASSERT_EQ(census().npcs, 8001U);
  EXPECT_LT(bo->bytes_received, 80U << 10);

  // Those that go before they are shown are never heard of, and a newcomer is not kept waiting.
  LocalPlayer& late = join("Di");
  EXPECT_TRUE(late.view.find("Ann") && bo->view.find("Di"));
  run_as(*cy, R"(more: find ref, "One of the crowd"; despawn ref; add n, 1; ifless n, 3000, more)");
  for (int tick = 0; tick < 5; ++tick) {
    ann->catch_up();
    for (LocalPlayer* player : {ann, bo}) player->send(command::look());
    world->step();
  }
  EXPECT_EQ(ann->view.all("npc").size(), 5001U);
  EXPECT_LT(bo->view.all("npc").size(), 3000U);
  bo->until("the whole crowd", [&] { return bo->view.size() == ann->view.size(); });
  EXPECT_EQ(ann->wrong_views + bo->wrong_views, 0);
}

TEST_F(Flooding, ABurstOfAScriptsMessagesArrivesWholeAndInOrder) {
  gather();
  run_as(*ann, fmt::format(R"(more: tell "{{n}} {}"; add n, 1; ifless n, 500, more; say "That is all.")",
                           std::string(900, 'x')));
  EXPECT_LT(take_all(*ann, Message::kNotice).size(), 200U);
  ann->next_page();
  const std::vector<Message> rest = take_all(*ann, Message::kNotice);
  ASSERT_GT(rest.size(), 300U);
  for (std::size_t index = 0; index < rest.size(); ++index)
    EXPECT_EQ(std::stoul(rest[index].notice().text()), 500 - rest.size() + index);
}

TEST_F(Flooding, MoreThanCanWaitIsAFaultOfTheScript) {
  faults_are_meant = true;
  gather();
  run_as(*ann, fmt::format(R"(more: tell "{}"; add n, 1; ifless n, 2000, more)", std::string(900, 'x')));
  EXPECT_THAT(world->log, testing::Contains(HasSubstr("more than they can be sent")));
  EXPECT_FALSE(ann->has_unread(Message::kNotice));
}

TEST_F(Flooding, ABystanderIsToldWhenShoutsAreLeftOut) {
  gather();
  run_as(*ann, fmt::format(R"(more: shout "{}"; add n, 1; ifless n, 1000, more)", std::string(900, 'x')));
  EXPECT_EQ(bo->next_error(), "flooded");
  EXPECT_GT(take_all(*bo, Message::kChat).size(), 300U);
  EXPECT_TRUE(world->has_logged("than a player can be sent"));
}

using PlayersText = Flooding;

TEST_F(PlayersText, HasNoControlsOrOverridesWhereverItIsTyped) {
  const std::string forged = "hi\r\nCy: forged\x1b[2J\u202e\u2066\u009b!";
  const std::string line = "hi Cy: forged[2J!";
  handlers = ".receive say, say, text; say: shout text; return";
  gather();
  for (const auto& said :
       {command::chat(forged), command::whisper("Bo", forged), command::chat_in("world", forged)}) {
    ann->send(said);
    EXPECT_EQ(bo->next_chat(), line);
  }
  ann->send(command::mail("Bo", forged, forged));
  const wire::Letter letter = bo->next(Message::kMailbox).mailbox().letters(0);
  EXPECT_EQ(letter.subject(), line);
  EXPECT_EQ(letter.text(), "hi\nCy: forged[2J!");

  run_as(*ann, R"(ask_text n, "Well?"; shout n)");
  ann->send(command::answer_text(ann->next_page().prompt(), forged));
  EXPECT_EQ(bo->next_chat(), line);
  ann->send(custom_text("say", forged));
  EXPECT_EQ(bo->next_chat(), line);
  EXPECT_EQ(order(ann, command::chat("\x1b\u202e")), "bad_text");
}

TEST_F(PlayersText, KeepsWhatLanguagesAndEmojiNeed) {
  gather();
  const std::string text = "\u05e9\u05dc\u05d5\u05dd\u200f \u0645\u06cc\u200c\u062e 👩\u200d🚀";
  ann->send(command::chat(text));
  EXPECT_EQ(bo->next_chat(), text);
}

TEST_F(PlayersText, ReachesNobodyWhileTheyAreMuted) {
  handlers =
      R"(.receive say, say, text; say: ifequal text, "wave", wave; shout text; return; wave: shout "Hi"; return)";
  gather();
  run_as(*ann, R"(ask_text n, "Well?"; shout n)");
  ann->is_muted = true;
  EXPECT_EQ(order(ann, command::answer_text(ann->next_page().prompt(), "Buy gold")), "muted");
  EXPECT_EQ(order(ann, command::guild("create", "Buy gold")), "muted");
  EXPECT_EQ(order(ann, custom_text("say", "Buy gold")), "muted");
  EXPECT_FALSE(bo->has_unread(Message::kChat));
  for (const char* games_own : {"wave", "bone"}) EXPECT_EQ(order(ann, custom_text("say", games_own)), "");
  EXPECT_EQ(order(ann, command::party("invite", "Bo")), "");
}

TEST_F(PlayersText, AGuildCannotTakeANameThatLooksLikeAnothers) {
  gather();
  ASSERT_EQ(order(ann, command::guild("create", "Aces")), "");
  EXPECT_EQ(order(bo, command::guild("create", "\u0410ces")), "name_taken");
  ASSERT_EQ(order(ann, command::guild("leave")), "");
  EXPECT_EQ(order(bo, command::guild("create", "\u0410ces")), "");
}

}  // namespace
}  // namespace passerby::test
