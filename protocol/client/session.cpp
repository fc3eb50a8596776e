#include "protocol/client/session.hpp"

#include <algorithm>
#include <boost/asio/io_context.hpp>
#include <boost/asio/steady_timer.hpp>
#include <optional>
#include <random>

#include "protocol/client/commands.hpp"

namespace passerby::client {
namespace {

using namespace std::chrono_literals;

constexpr auto first_retry = 250ms;
constexpr auto longest_retry = 5000ms;
constexpr auto ping_interval = 2s;
constexpr auto longest_silence = 10s;
/// The server may have to wait a minute for another character of the account to finish a fight.
constexpr auto longest_login = 75s;
/// Its own pings are told from the program's by this.
constexpr std::uint32_t own_ping = UINT32_MAX;

bool is_among(const std::string& code, std::initializer_list<std::string_view> codes) {
  return std::ranges::find(codes, code) != codes.end();
}

}  // namespace

class Session::State : public std::enable_shared_from_this<State> {
 public:
  State(boost::asio::io_context& context, Endpoint server, Client::Callbacks callbacks, wire::Form form)
      : context_(context), server_(std::move(server)), callbacks_(std::move(callbacks)), form_(form) {}

  void connect(const wire::ClientMessage& login) {
    const auto on_message = [this](const wire::ServerMessage& message) {
      shared_from_this()->receive(message);
    };
    const auto on_close = [this](const std::string& reason) { shared_from_this()->recover(reason); };
    client_.emplace(context_, server_, Client::Callbacks{on_message, on_close}, form_);
    if (!language_.empty()) client_->send(command::language(language_));
    client_->send(login);
    after(longest_login, [this] { recover("the server does not answer"); });
  }

  bool send(const wire::ClientMessage& message) {
    // Commands may follow the first login at once, and wait for it.
    if (!client_ || (has_played_ && !is_playing_)) return false;
    if (message.has_language()) language_ = message.language().tag();
    client_->send(message);
    return true;
  }

  void close() {
    is_closed_ = true;
    client_.reset();
    timer_.cancel();
  }

  std::string token;

 private:
  void receive(const wire::ServerMessage& message) {
    if (message.has_session()) token = message.session().token();
    if (message.has_welcome()) {
      has_played_ = is_playing_ = true;
      own_id_ = message.welcome().id();
      retry_ = first_retry;
    }
    for (const wire::Entity& entity : message.snapshot().enter()) {
      if (entity.id() == own_id_) character_ = entity.name();
    }
    const bool is_own_pong = message.has_pong() && message.pong().token() == own_ping;
    if (is_own_pong || message.has_welcome()) check_pulse_soon();
    if (!is_own_pong && callbacks_.on_message) callbacks_.on_message(message);
    if (message.has_error() && !is_closed_) heed(message.error());
  }

  void heed(const wire::Error& error) {
    if (is_among(error.code(), {"logged_out", "banned", "bad_session"})) token.clear();
    if (is_among(error.code(), {"logged_out", "banned", "kicked", "replaced"}))
      return give_up(error.message());
    if (is_playing_) return;
    const bool will_pass =
        is_among(error.code(), {"busy", "unavailable", "throttled", "zone_full", "shutting_down", "timeout"});
    will_pass ? recover(error.message()) : give_up(error.message());
  }

  void check_pulse_soon() {
    after(ping_interval, [this] {
      client_->send(command::ping(own_ping));
      after(longest_silence, [this] { recover("the server has fallen silent"); });
    });
  }

  void recover(const std::string& reason) {
    if (!has_played_) return give_up(reason);
    is_playing_ = false;
    client_.reset();
    // By chance, so that a server that has restarted is not met by everyone at once.
    const auto wait = retry_ * std::uniform_int_distribution(50, 150)(chance_) / 100;
    retry_ = std::min(retry_ * 2, longest_retry);
    after(wait, [this] { connect(command::resume(token, character_)); });
  }

  void give_up(const std::string& reason) {
    close();
    if (callbacks_.on_close) callbacks_.on_close(reason);
  }

  /// In place of whatever was to be done next.
  void after(std::chrono::milliseconds wait, std::function<void()> work) {
    timer_.expires_after(wait);
    timer_.async_wait([weak = weak_from_this(), turn = ++turn_, work = std::move(work)](const auto&) {
      if (const auto self = weak.lock(); self && self->turn_ == turn && !self->is_closed_) work();
    });
  }

  boost::asio::io_context& context_;
  Endpoint server_;
  Client::Callbacks callbacks_;
  wire::Form form_;
  std::optional<Client> client_;
  boost::asio::steady_timer timer_{context_};
  std::uint64_t turn_ = 0;
  std::chrono::milliseconds retry_ = first_retry;
  std::minstd_rand chance_{std::random_device()()};
  bool has_played_ = false;
  bool is_playing_ = false;
  bool is_closed_ = false;
  std::uint32_t own_id_ = 0;
  std::string character_;
  std::string language_;
};

Session::Session(boost::asio::io_context& context, const Endpoint& server, const wire::ClientMessage& login,
                 Client::Callbacks callbacks, wire::Form form)
    : state_(std::make_shared<State>(context, server, std::move(callbacks), form)) {
  state_->connect(login);
}

Session::~Session() {
  state_->close();
}

bool Session::send(const wire::ClientMessage& message) {
  return state_->send(message);
}

const std::string& Session::token() const {
  return state_->token;
}

}  // namespace passerby::client
