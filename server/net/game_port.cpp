#include "net/game_port.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

#include "net/connection.hpp"

namespace passerby::net {
namespace {

/// Those that wait to be told that there is no room. More are closed at once.
constexpr std::size_t most_unwelcome = 1024;

constexpr std::string_view tls_refusal =
    R"({"error":{"code":"tls_required","message":"this port speaks only TLS"}})"
    "\n";

}  // namespace

struct GamePort::State {
  State(EventLoop& loop, const Listening& listening, const Limits& limits, ConnectionId first_id,
        ClientHandler& handler)
      : shared{loop, limits, handler, [this](ConnectionId id) { forget(id); }},
        quota(listening.per_address),
        acceptor(loop, listening, tls_refusal,
                 [this](std::shared_ptr<Channel> channel) { open(std::move(channel)); }),
        sweeper(loop, [this] { sweep(); }),
        last_id(raw(first_id)) {
    sweep();
  }

  void open(std::shared_ptr<Channel> channel) {
    const bool is_full = shares.size() >= shared.limits.connections;
    std::optional<AddressQuota::Share> share = is_full ? std::nullopt : quota.take(channel->peer());
    turned_away += share ? 0 : 1;
    if (!share && connections.size() - shares.size() >= most_unwelcome) return;

    const ConnectionId id{++last_id};
    Connection& connection =
        *(connections[id] = std::make_shared<Connection>(id, std::move(channel), shared));
    if (!share)
      return connection.turn_away(is_full ? "the server is full; try again later"
                                          : "too many are connected from your address");
    shares.emplace(id, std::move(*share));
    connection.start();
  }

  void forget(ConnectionId id) {
    connections.erase(id);
    shares.erase(id);
  }

  /// One timer for all time-outs, so that a message need not reset one of its own.
  void sweep() {
    const Clock::time_point now = Clock::now();
    for (const auto& [id, connection] : connections) connection->check_deadline(now);
    sweeper.fire_at(now + std::chrono::seconds(1));
  }

  template <class Member, class... Arguments>
  void tell(ConnectionId id, Member member, const Arguments&... arguments) {
    if (const auto found = connections.find(id); found != connections.end())
      std::invoke(member, *found->second, arguments...);
  }

  Connection::Shared shared;
  AddressQuota quota;
  /// Of the connections that were let in.
  boost::unordered_flat_map<ConnectionId, AddressQuota::Share> shares;
  std::int64_t turned_away = 0;
  Acceptor acceptor;
  Timer sweeper;
  boost::unordered_flat_map<ConnectionId, std::shared_ptr<Connection>> connections;
  std::uint64_t last_id;
};

GamePort::GamePort(EventLoop& loop, const Listening& listening, const Limits& limits, ConnectionId first_id,
                   ClientHandler& handler)
    : state_(std::make_unique<State>(loop, listening, limits, first_id, handler)) {}

GamePort::~GamePort() = default;

Address GamePort::address() const {
  return state_->acceptor.address();
}

GamePort::Counts GamePort::counts() const {
  return {state_->shares.size(), state_->turned_away};
}

void GamePort::adopt(std::shared_ptr<Channel> channel) {
  state_->open(std::move(channel));
}

std::string GamePort::peer(ConnectionId connection) const {
  const auto found = state_->connections.find(connection);
  return found == state_->connections.end() ? "" : found->second->peer();
}

void GamePort::send(ConnectionId connection, std::string_view frames) {
  state_->tell(connection, &Connection::send_frames, frames);
}

void GamePort::send(ConnectionId connection, const wire::ServerMessage& message) {
  state_->tell(connection, &Connection::send_message, message);
}

void GamePort::send_to_all_logged_in(const wire::ServerMessage& message) {
  for (const auto& [id, connection] : state_->connections) {
    if (connection->is_logged_in()) connection->send_message(message);
  }
}

void GamePort::pause(ConnectionId connection) {
  state_->tell(connection, &Connection::pause);
}

void GamePort::resume(ConnectionId connection) {
  state_->tell(connection, &Connection::resume);
}

void GamePort::resume_after_next_send(ConnectionId connection) {
  state_->tell(connection, &Connection::resume_after_next_send);
}

void GamePort::mark_logged_in(ConnectionId connection) {
  state_->tell(connection, &Connection::mark_logged_in);
}

void GamePort::dismiss(ConnectionId connection, std::string_view code, std::string_view message) {
  state_->tell(connection, &Connection::dismiss, code, message);
}

void GamePort::dismiss_all(std::string_view code, std::string_view message) {
  for (const auto& [id, connection] : state_->connections) connection->dismiss(code, message);
}

}  // namespace passerby::net
