#include "support/remote_player.hpp"

#include <boost/asio/io_context.hpp>

#include "store/accounts/tickets.hpp"
#include "support/process.hpp"

namespace passerby::test {
namespace {

constexpr const char* password = "open sesame";

}  // namespace

RemotePlayer::RemotePlayer(std::uint16_t port, wire::Form form)
    : context_(std::make_unique<boost::asio::io_context>(1)),
      client_(*context_, {.port = port},
              {.on_message = [this](const Message& message) { receive(message); },
               .on_close = [this](const std::string&) { closed_ = true; }},
              form) {}

RemotePlayer::~RemotePlayer() = default;

void RemotePlayer::send(const wire::ClientMessage& message) {
  client_.send(message);
  poll();
}

void RemotePlayer::poll() {
  context_->poll();
}

void RemotePlayer::until(const std::string& what, const std::function<bool()>& condition) {
  const auto deadline = std::chrono::steady_clock::now() + patience;
  while (!condition()) {
    if (closed_) throw std::runtime_error("the connection closed while waiting for " + what);
    if (context_->run_one_until(deadline) == 0) throw std::runtime_error("gave up waiting for " + what);
  }
}

wire::Welcome RemotePlayer::sign_up(const std::string& name) {
  send(command::sign_up(name, password));
  return next(Message::kWelcome).welcome();
}

wire::Welcome RemotePlayer::log_in(const std::string& name) {
  send(command::log_in(name, password));
  return next(Message::kWelcome).welcome();
}

void RemotePlayer::log_in_by_ticket(const std::string& name) {
  const auto tomorrow =
      std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now()) + std::chrono::hours(24);
  send(command::log_in_with_ticket(store::sign_ticket({name, name, tomorrow}, ticket_secret)));
}

}  // namespace passerby::test
