#include <gmock/gmock.h>

#include <csignal>

#include "support/game_folder.hpp"
#include "support/raw_socket.hpp"
#include "support/remote_player.hpp"
#include "support/server.hpp"

namespace passerby::test {
namespace {

using testing::HasSubstr;
using namespace std::string_literals;

class BadClients : public testing::Test {
 protected:
  std::uint16_t start(const std::string& settings = "{}") {
    // Once talked to, it shouts 50 numbered lines of 900 bytes in every tick.
    folder.script("crier",
                  ".var self.n; .var i; .on talk, begin; .on cry, cry\n begin: signal self, cry; return\n"
                  "cry: add self.n, 1; shout \"{self.n} " +
                      std::string(900, 'x') + "\"; add i, 1; ifless i, 50, cry; signal self, cry");
    folder.map("town", open_ground(9, 9),
               {{"start", "", {0, 0}}, {"npc", "Crier", {1, 1}, {{"script", "crier"}}}});
    folder.settings(settings);
    server = std::make_unique<Server>(folder.path(), folder.path("data"));
    return server->port();
  }

  void TearDown() override { EXPECT_EQ(server->stop(SIGTERM), 0) << server->err(); }

  GameFolder folder;
  std::unique_ptr<Server> server;
};

/// Returns how many there are.
int expect_cries_without_a_gap(const Player& listener) {
  int count = 0;
  for (const Message& message : listener.unread) {
    if (message.has_chat() && std::stoi(message.chat().text()) != ++count) {
      ADD_FAILURE() << "cry " << count << " is missing";
      break;
    }
  }
  return count;
}

TEST_F(BadClients, OneThatStopsReadingIsDisconnectedAndSavedAndNoStreamHasAGap) {
  const std::uint16_t port = start();
  RemotePlayer deaf(port);
  RemotePlayer ann(port);
  deaf.sign_up("Deaf");
  deaf.send(command::move(5, 6));
  deaf.see_standing("Deaf", {5, 6});
  ann.sign_up("Ann");
  ann.see("Deaf");
  ann.talk_to("Crier");
  ann.until("the deaf one to be dropped", [&] { return !ann.view.find("Deaf"); });
  EXPECT_GT(expect_cries_without_a_gap(ann), 1000);

  deaf.until_closed();
  EXPECT_GT(expect_cries_without_a_gap(deaf), 0);
  EXPECT_EQ(RemotePlayer(port).log_in("Deaf").y(), 6.5);
  await("the log to say why", [&] { return server->err().find("send_queue_bytes") != std::string::npos; });
}

TEST_F(BadClients, WrongMessagesGetErrorsAndTheConnectionStaysOpen) {
  RawSocket client(start());
  const auto answer_to = [&](const std::string& line) {
    client.send(line + "\r\n");
    return client.line_with("\"error\"");
  };
  EXPECT_THAT(answer_to(R"({"move":{"x":1,"y":1}})"), HasSubstr("not_logged_in"));
  EXPECT_THAT(answer_to(R"({"login":{"name":"Ann","password":"open sesame"}})"), HasSubstr("bad_login"));
  client.send(R"({"register":{"name":"Ann","password":"open sesame"}})"
              "\n");
  EXPECT_THAT(answer_to(R"({"register":{"name":"Bob","password":"open sesame"}})"),
              HasSubstr("already_logged_in"));
  for (const std::string& line :
       {"{"s, "{}"s, "[1]"s, "hello"s, R"({"fly":{}})"s, R"({"move":{"x":"a"}})"s, R"({"move":{"x":1e99}})"s,
        R"({"move":{},"look":{}})"s, "{\"chat\":{\"text\":\"\xff\"}}"s, R"({"chat":{"text":"\ud800"}})"s,
        "{\"chat\":" + std::string(5000, '[')}) {
    EXPECT_THAT(answer_to(line), HasSubstr("bad_message")) << line;
  }
  EXPECT_THAT(answer_to(R"({"custom":{"values":)" + std::string(31, '[') + std::string(31, ']') + "}}"),
              HasSubstr("nested 32 deep"));
  client.send(R"({"chat":{"text":"still here"}})"
              "\n");
  EXPECT_THAT(client.line_with("\"chat\""), HasSubstr("still here"));
}

TEST_F(BadClients, BrokenFramingClosesThatConnectionAndNobodyElseNotices) {
  const std::uint16_t port = start();
  RemotePlayer ann(port);
  ann.sign_up("Ann");
  const std::vector<std::pair<std::string, std::string>> cases{
      {"GET / HTTP/1.1\r\n\r\n", "bad_opening"},
      {"PSBY\x09", "unsupported_version"},
      {"PSBY\x01\xff\xff\xff\x7f", "too_large"},
      {"PSBY\x01\x03\x00\xff\xff\x06\x00\x1a\x03\x0a\x01\xff\x00"s, "bad_frame"},
      {"{" + std::string(100'000, ' '), "too_large"},
  };
  for (const auto& [bytes, code] : cases) {
    RawSocket client(port);
    client.send(bytes);
    EXPECT_THAT(client.read_to_end(), HasSubstr(code));
  }
  ann.send(command::chat("fine"));
  EXPECT_EQ(ann.next_chat(), "fine");
  EXPECT_FALSE(ann.has_unread(Message::kError));
  EXPECT_THAT(server->err(), testing::Not(HasSubstr("protobuf")));
}

TEST_F(BadClients, OneThatSendsTooFastIsSlowedAndLosesNothing) {
  RemotePlayer hasty(start());
  for (std::uint32_t token = 0; token < 300; ++token) hasty.send(command::ping(token));
  for (std::uint32_t token = 0; token < 300; ++token)
    ASSERT_EQ(hasty.next(Message::kPong).pong().token(), token);
}

TEST_F(BadClients, SilentOnesAreTimedOut) {
  const std::uint16_t port = start(R"({"login_timeout_s": 3, "idle_timeout_s": 1})");
  RawSocket stranger(port);
  RemotePlayer ann(port);
  ann.sign_up("Ann");
  EXPECT_EQ(ann.next(Message::kError).error().message(), "You were away for too long.");
  EXPECT_THAT(stranger.read_to_end(), HasSubstr("did not log in in time"));
}

TEST_F(BadClients, ThoseBeyondTheLimitAreToldAndClosed) {
  const std::uint16_t port = start(R"({"max_connections": 1})");
  RemotePlayer ann(port);
  ann.sign_up("Ann");
  EXPECT_THAT(RawSocket(port).read_to_end(), HasSubstr("The server is full"));
}

}  // namespace
}  // namespace passerby::test
