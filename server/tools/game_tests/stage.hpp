#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>

#include "protocol/panels.hpp"
#include "tools/sandbox/sandbox.hpp"

namespace passerby::tools {

/// What a fake player has been told, and a test has not yet looked at.
struct FakePlayer {
  /// Nothing once they have logged out.
  std::optional<ConnectionId> connection;
  bool is_talking = false;
  /// The one that waits for an answer.
  std::optional<wire::Dialogue> page;
  /// The last that was answered. It is open again if the answer is refused.
  std::optional<wire::Dialogue> answered;
  /// Chat, notices, emotes, effects, skills, launches and invitations, as text.
  std::deque<std::string> heard;
  std::deque<wire::Custom> customs;
  wire::Mailbox mailbox;
  wire::OpenPanels panels;
  /// What they have put into fields and slots, by control.
  std::map<std::uint32_t, wire::PanelEvent::Entry> entries;
  std::deque<wire::Error> errors;

  void receive(const wire::ServerMessage& message);
};

/// The world of one test, and the fake players in it.
class Stage : Pinned {
 public:
  Stage(const content::Game& game, Seed seed);

  /// Makes that player the one whom the test acts as. They log in if they are not in.
  void act_as(const std::string& name, std::optional<ConnectionId> beside = std::nullopt);
  void log_out();
  /// Between two runs of the test. Those who were in log in again.
  void restart();
  /// Throws `script::Fault` after a logout.
  [[nodiscard]] FakePlayer& player() const;
  [[nodiscard]] std::optional<ConnectionId> connection() const { return current_->connection; }

  /// Throws `script::Fault` if any player has been sent an error that the test did not expect.
  void require_no_errors() const;

  Sandbox sandbox;
  /// By service and path: the answers that `stub_http` has set.
  std::map<std::pair<std::string, std::string>, records::Answer::Http> stubs;
  /// What scripts have sent, and the test has not yet expected.
  std::deque<records::HttpCall> requests;
  std::deque<records::HttpCall> webhooks;
  /// Of the last `call_api`, once it has come.
  std::optional<records::OrderOutcome> outcome;
  bool wants_restart = false;
  /// To pass before the test's next run.
  Ticks pause;
  /// For how long the test has waited for what it expects.
  Ticks waited;
  std::uint32_t last_command_line = 0;
  /// Whom `defeat` waits for.
  ObjectId quarry = ObjectId::none;

 private:
  std::map<std::string, FakePlayer> players_;
  std::map<ConnectionId, FakePlayer*> by_connection_;
  FakePlayer* current_ = nullptr;
};

}  // namespace passerby::tools
