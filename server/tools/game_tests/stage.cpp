#include "tools/game_tests/stage.hpp"

#include "script/fault.hpp"

namespace passerby::tools {
namespace {

using Message = wire::ServerMessage;

template <class Entry>
void remember(std::deque<Entry>& queue, Entry entry) {
  constexpr std::size_t most = 10'000;
  if (queue.size() == most) queue.pop_front();
  queue.push_back(std::move(entry));
}

}  // namespace

void FakePlayer::receive(const Message& message) {
  wire::keep_up(panels, message);
  if (message.has_welcome()) entries.clear();
  switch (message.body_case()) {
    case Message::kDialogue:
      is_talking = true;
      page = message.dialogue();
      break;
    case Message::kFarewell:
      is_talking = false;
      page.reset();
      break;
    case Message::kChat: remember(heard, message.chat().name() + ": " + message.chat().text()); break;
    case Message::kNotice: remember(heard, message.notice().text()); break;
    case Message::kEmote: remember(heard, "emote " + message.emote().name()); break;
    case Message::kEffect: remember(heard, "effect " + message.effect().name()); break;
    case Message::kCast: remember(heard, "cast " + message.cast().skill()); break;
    case Message::kLaunch: remember(heard, "launch " + message.launch().kind()); break;
    case Message::kInvitation:
      remember(heard, message.invitation().kind() + " invitation from " + message.invitation().from());
      break;
    case Message::kMailbox: mailbox = message.mailbox(); break;
    case Message::kCustom: remember(customs, message.custom()); break;
    case Message::kError: remember(errors, message.error()); break;
    default: break;
  }
}

Stage::Stage(const content::Game& game, Seed seed) : sandbox(game, seed) {
  sandbox.on_outcome = [this](const records::OrderOutcome& latest) { outcome = latest; };
  sandbox.on_request = [this](const records::HttpCall& call) -> std::optional<records::Answer::Http> {
    remember(requests, call);
    const auto stub = stubs.find({call.service(), call.target().substr(0, call.target().find('?'))});
    return stub == stubs.end() ? std::nullopt : std::optional(stub->second);
  };
  sandbox.on_message = [this](ConnectionId connection, const Message& message) {
    if (FakePlayer& player = *by_connection_.at(connection); player.connection == connection)
      player.receive(message);
  };
}

void Stage::act_as(const std::string& name, std::optional<ConnectionId> beside) try {
  current_ = &players_[name];
  if (current_->connection) return;
  *current_ = {sandbox.log_in(name, beside)};
  by_connection_[*current_->connection] = current_;
} catch (const Refusal& refusal) {
  throw script::Fault("{}", refusal.what());
}

void Stage::log_out() {
  sandbox.log_out(*std::exchange(player().connection, std::nullopt));
}

void Stage::restart() {
  sandbox.restart();
  FakePlayer* const acting = current_;
  for (auto& [name, player] : players_) {
    if (std::exchange(player.connection, std::nullopt)) act_as(name);
  }
  current_ = acting;
}

FakePlayer& Stage::player() const {
  if (!current_->connection) throw script::Fault("the player has logged out; use 'login' first");
  return *current_;
}

void Stage::require_no_errors() const {
  for (const auto& [name, player] : players_) {
    if (player.errors.empty()) continue;
    throw script::Fault("the server refused {}'s last command, in line {}, with '{}': {}", name,
                        last_command_line, player.errors.front().code(), player.errors.front().message());
  }
}

}  // namespace passerby::tools
