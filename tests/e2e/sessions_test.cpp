// tests/web/sessions.test.js has more of this, through the TypeScript client.
#include <gmock/gmock.h>

#include <boost/asio/io_context.hpp>
#include <csignal>

#include "protocol/client/session.hpp"
#include "support/remote_player.hpp"
#include "support/server.hpp"

namespace passerby::test {
namespace {

class ReturningPlayer : public Player {
 public:
  ReturningPlayer(std::uint16_t port, const wire::ClientMessage& login)
      : session(context_, {.port = port}, login,
                {.on_message = [this](const Message& message) { receive(message); },
                 .on_close = [this](const std::string& reason) { last_words = reason; }}) {}

  void send(const wire::ClientMessage& message) override { EXPECT_TRUE(session.send(message)); }

  void until(const std::string& what, const std::function<bool()>& condition) override {
    const auto deadline = std::chrono::steady_clock::now() + patience;
    while (!condition()) {
      if (context_.run_one_until(deadline) == 0) throw std::runtime_error("gave up waiting for " + what);
    }
  }

 private:
  boost::asio::io_context context_{1};

 public:
  client::Session session;
  std::string last_words;
};

TEST(ClientSession, ComesBackAsTheSameCharacterUntilItIsLoggedOut) {
  const TempDir data;
  Server server(source_dir(), data.path());
  const std::uint16_t port = server.port();
  ReturningPlayer ann(port, command::sign_up("Ann", "open sesame"));
  ann.send(command::create_character("Mule"));
  ann.send(command::play("Mule"));
  ann.see("Mule");

  server.stop(SIGKILL);
  ann.unread.clear();
  Process again({built_program("passerby"), "serve", source_dir(), "--data", data.path(), "--port",
                 std::to_string(port), "--http-port", "0"});
  const std::uint32_t own_id = ann.next(Message::kWelcome).welcome().id();
  EXPECT_EQ(ann.see("Mule").id(), own_id);

  const std::string token = ann.session.token();
  ann.send(command::log_out());
  ann.until("it to give up", [&] { return !ann.last_words.empty(); });
  EXPECT_EQ(ann.session.token(), "");
  RemotePlayer thief(port);
  thief.send(command::resume(token));
  EXPECT_EQ(thief.next_error(), "bad_session");
  EXPECT_EQ(again.stop(SIGTERM), 0) << again.err();
}

}  // namespace
}  // namespace passerby::test
