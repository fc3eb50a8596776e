#include <gmock/gmock.h>

#include "support/local_world.hpp"

namespace passerby::test {
namespace {

constexpr const char* smith = R"(
.var pages
.on talk, greet
.on abandon, left
greet:  add pages, 1
        menu "{player.name}, page {pages}", "More", greet, "Bye", bye, "Break", break, "Vanish", vanish, "Roam", roam
bye:    say "Goodbye"; return
break:  shout "never heard"; set player.hp, 1; div pages, 0
vanish: despawn; wait 1h
roam:   walk 20, 0; jump bye
left:   print "{player.name} left"
)";

enum Choice : std::uint8_t { more, bye, fault, vanish, roam };

class Talking : public testing::Test {
 protected:
  static const GameFolder& written(const GameFolder& folder) {
    folder.script("smith", smith);
    folder.map("town", open_ground(60, 3),
               {{"start", "", {0, 0}},
                {"npc", "Bran", {3, 0}, {{"script", "smith"}}},
                {"npc", "Post", {1, 1}},
                {"npc", "Far", {3, 1}, {{"script", "smith"}}}});
    return folder;
  }

  std::uint32_t open() {
    ann.talk_to("Bran");
    return ann.next_page().prompt();
  }

  void expect_abandoned() {
    ann.next(Message::kFarewell);
    EXPECT_THAT(world.log, testing::ElementsAre("Ann left"));
  }

  GameFolder folder;
  LocalWorld world{written(folder)};
  LocalPlayer& ann = world.join("Ann");
};

TEST_F(Talking, APageNamesItsSpeakerAndAClientCanBreakOff) {
  ann.talk_to("Bran");
  EXPECT_EQ(ann.next_page().speaker(), ann.see("Bran").id());
  wire::ClientMessage farewell;
  farewell.mutable_farewell();
  ann.send(farewell);
  expect_abandoned();
}

TEST_F(Talking, EachPlayerHasAFiberOfTheirOwn) {
  LocalPlayer& bob = world.join("Bob");
  ann.send(command::answer(open(), more));
  const wire::Dialogue second = ann.next_page();
  bob.talk_to("Bran");
  EXPECT_EQ(second.text(), "Ann, page 2");
  EXPECT_EQ(bob.next_page().text(), "Bob, page 1");

  ann.send(command::answer(second.prompt(), bye));
  const wire::Dialogue last = ann.next_page();
  EXPECT_EQ(last.choices_size(), 0);
  ann.send(command::answer(last.prompt(), 99));
  ann.next(Message::kFarewell);
  EXPECT_EQ(world.zone("town").census().fibers, 1U);
  EXPECT_THAT(world.log, testing::IsEmpty());
}

TEST_F(Talking, WrongAnswersAreRefusedAndThePageStaysOpen) {
  ann.send(command::answer(0));
  EXPECT_EQ(ann.next_error(), "stale_prompt");
  const std::uint32_t prompt = open();
  ann.send(command::answer(prompt + 1));
  EXPECT_EQ(ann.next_error(), "stale_prompt");
  for (const int choice : {-1, 5}) {
    ann.send(command::answer(prompt, choice));
    EXPECT_EQ(ann.next_error(), "bad_choice");
  }
  ann.send(command::answer(prompt, more));
  ann.send(command::answer(prompt, more));
  EXPECT_EQ(ann.next_error(), "stale_prompt");
  EXPECT_EQ(ann.next_page().text(), "Ann, page 2");
}

TEST_F(Talking, OnlyANearNpcWithAHandlerAnswers) {
  for (const auto& [name, code] :
       {std::pair{"Far", "too_far"}, {"Post", "nothing_to_say"}, {"Ann", "unknown_target"}}) {
    ann.talk_to(name);
    EXPECT_EQ(ann.next_error(), code);
  }
}

TEST_F(Talking, WalkingAwayAbandons) {
  open();
  ann.send(command::move(9, 0));
  expect_abandoned();
  EXPECT_NEAR(world.object("Ann").position.x, 6600, 200);
}

TEST_F(Talking, AnotherTalkAbandons) {
  const std::uint32_t first = open();
  EXPECT_NE(open(), first);
  expect_abandoned();
}

TEST_F(Talking, AnAnswerIsActedOnThoughAnotherTalkComesWithIt) {
  ann.send(command::answer(open(), more));
  ann.talk_to("Bran");
  EXPECT_EQ(ann.next_page().text(), "Ann, page 2");
  EXPECT_EQ(ann.next_page().text(), "Ann, page 1");
}

TEST_F(Talking, OnlyATalkThatBeganIsAbandoned) {
  for (int repeat = 0; repeat < 5; ++repeat) ann.talk_to("Bran");
  world.step(5);
  EXPECT_EQ(std::ranges::count(ann.unread, Message::kDialogue, &Message::body_case), 2);
  expect_abandoned();
}

TEST_F(Talking, TooMuchChatAtOnceIsRefusedAndNotLostSilently) {
  for (int line = 0; line < 20; ++line) ann.send(command::chat(std::string(1000, 'a')));
  world.step();
  EXPECT_EQ(std::ranges::count(ann.unread, Message::kChat, &Message::body_case), 17);
  EXPECT_EQ(std::ranges::count(ann.unread, Message::kError, &Message::body_case), 3);
}

TEST_F(Talking, FiveIdleMinutesAbandon) {
  open();
  world.step(5 * 60 * 20 - 1);
  EXPECT_FALSE(ann.has_unread(Message::kFarewell));
  world.step();
  EXPECT_TRUE(ann.has_unread(Message::kFarewell));
  expect_abandoned();
}

TEST_F(Talking, ALogoutAbandonsWhileThePlayerCanStillBeRead) {
  open();
  ann.disconnect();
  world.step(3);
  EXPECT_THAT(world.log, testing::ElementsAre("Ann left"));
  EXPECT_EQ(world.zone("town").census().fibers, 0U);
}

TEST_F(Talking, AFaultReleasesThePlayerAndLeavesNoTrace) {
  ann.send(command::answer(open(), fault));
  ann.next(Message::kFarewell);
  EXPECT_FALSE(ann.has_unread(Message::kChat));
  EXPECT_EQ(world.object("Ann").hp, 100);
  EXPECT_TRUE(world.has_logged("smith.npc:8:48: error: division by zero"));
}

TEST_F(Talking, AnNpcThatRemovesItselfReleasesEveryone) {
  LocalPlayer& bob = world.join("Bob");
  bob.talk_to("Bran");
  ann.send(command::answer(open(), vanish));
  ann.next(Message::kFarewell);
  bob.next(Message::kFarewell);
  EXPECT_FALSE(bob.view.find("Bran"));
  world.until("its `abandon` handlers to end", [&] { return world.zone("town").census().fibers == 0; });
  EXPECT_TRUE(world.has_logged("Ann left") && world.has_logged("Bob left"));
}

TEST_F(Talking, AnNpcThatWalksOffDoesNotEndTheTalk) {
  ann.send(command::answer(open(), roam));
  EXPECT_EQ(ann.next_page().text(), "Goodbye");
}

TEST_F(Talking, ChatReachesThoseInViewAndNoOthers) {
  LocalPlayer& near = world.join("Near");
  LocalPlayer& far = world.join("Beyond");
  near.send(command::move(16, 0));
  far.send(command::move(17, 0));
  far.see_standing("Beyond", {17, 0});
  ann.send(command::chat("你好"));
  const wire::Chat heard = near.next(Message::kChat).chat();
  EXPECT_EQ(heard.name() + ": " + heard.text(), "Ann: 你好");
  EXPECT_EQ(ann.next_chat(), "你好");
  EXPECT_FALSE(far.has_unread(Message::kChat));
  for (const std::string& text : {std::string(), std::string(1001, 'a')}) {
    ann.send(command::chat(text));
    EXPECT_EQ(ann.next_error(), "bad_text");
  }
}

}  // namespace
}  // namespace passerby::test
