#include "net/connections.hpp"

#include <boost/unordered/unordered_flat_map.hpp>
#include <deque>

#include "net/connection.hpp"
#include "net/send_pacer.hpp"

namespace passerby::net {

struct Connections::State {
  State(EventLoop& loop, const Limits& limits, ClientHandler& handler)
      : shared{loop, limits, handler, [this](ConnectionId id) { forget(id); }},
        sweeper(loop, [this] { sweep(); }),
        pacer(limits.tick, limits.longest_hold),
        releaser(loop, [this] { release_overdue(); }) {
    sweep();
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

  void offer(const Packet& packet, Clock::time_point now) {
    const auto found = connections.find(packet.connection);
    if (found == connections.end()) return;
    Connection& connection = *found->second;
    const std::optional<Clock::time_point> since = connection.held_since();
    // The packet that ends a hold comes about then, and should not just miss it.
    if (!packet.can_wait || now - since.value_or(now) >= pacer.hold() - shared.limits.tick / 2)
      return connection.send_frames(packet.frames);
    connection.hold_frames(packet.frames, now);
    if (since) return;
    holders.emplace_back(now, packet.connection);
    if (holders.size() == 1) releaser.fire_at(overdue(now));
  }

  [[nodiscard]] Clock::time_point overdue(Clock::time_point held_since) const {
    return held_since + pacer.hold() + shared.limits.tick / 2;
  }

  /// For those to whom no later packet has come.
  void release_overdue() {
    constexpr std::size_t most_in_a_turn = 128;
    const Clock::time_point now = Clock::now();
    shared.writes = 0;
    for (; !holders.empty() && shared.writes < most_in_a_turn; holders.pop_front()) {
      const auto [since, id] = holders.front();
      const auto found = connections.find(id);
      if (found == connections.end() || found->second->held_since() != since) continue;
      if (now < overdue(since)) break;
      found->second->release_held();
    }
    pacer.note(0, shared.writes, now, Clock::now());
    if (!holders.empty()) releaser.fire_at(overdue(holders.front().first));
  }

  template <class Member, class... Arguments>
  void tell(ConnectionId id, Member member, const Arguments&... arguments) {
    if (const auto found = connections.find(id); found != connections.end())
      std::invoke(member, *found->second, arguments...);
  }

  Connection::Shared shared;
  boost::unordered_flat_map<ConnectionId, AddressQuota::Share> shares;
  Timer sweeper;
  SendPacer pacer;
  /// When each began to hold frames, the oldest first. Some have sent them since.
  std::deque<std::pair<Clock::time_point, ConnectionId>> holders;
  Timer releaser;
  boost::unordered_flat_map<ConnectionId, std::shared_ptr<Connection>> connections;
};

Connections::Connections(EventLoop& loop, const Limits& limits, ClientHandler& handler)
    : state_(std::make_unique<State>(loop, limits, handler)) {}

Connections::~Connections() = default;

void Connections::open(Arrival arrival) {
  const auto connection =
      std::make_shared<Connection>(arrival.id, std::move(arrival.transport), arrival.address, state_->shared);
  state_->connections.emplace(arrival.id, connection);
  state_->shares.emplace(arrival.id, std::move(arrival.share));
  arrival.rejection == nullptr ? connection->start() : connection->turn_away(*arrival.rejection);
}

IpAddress Connections::address_of(ConnectionId connection) const {
  const auto found = state_->connections.find(connection);
  return found == state_->connections.end() ? IpAddress() : found->second->address();
}

bool Connections::is_open(ConnectionId connection) const {
  const auto found = state_->connections.find(connection);
  return found != state_->connections.end() && found->second->is_open();
}

void Connections::send(std::span<const Packet> packets) {
  const Clock::time_point now = Clock::now();
  state_->shared.writes = 0;
  // The kernel's work has pushed them all out of the cache. Fetched together, they take little longer than
  // one.
  for (const Packet& packet : packets) state_->tell(packet.connection, &Connection::prefetch);
  for (const Packet& packet : packets) state_->offer(packet, now);
  state_->pacer.note(packets.size(), state_->shared.writes, now, Clock::now());
}

void Connections::send(ConnectionId connection, const wire::ServerMessage& message) {
  state_->tell(connection, &Connection::send_message, message);
}

void Connections::send_to_all_logged_in(const wire::ServerMessage& message) {
  for (const auto& [id, connection] : state_->connections) {
    if (connection->is_logged_in()) connection->send_message(message);
  }
}

void Connections::pause(ConnectionId connection) {
  state_->tell(connection, &Connection::pause);
}

void Connections::resume(ConnectionId connection) {
  state_->tell(connection, &Connection::resume);
}

void Connections::resume_after_next_send(ConnectionId connection) {
  state_->tell(connection, &Connection::resume_after_next_send);
}

void Connections::penalise(ConnectionId connection, Clock::duration time) {
  state_->tell(connection, &Connection::penalise, time);
}

void Connections::mark_logged_in(ConnectionId connection) {
  state_->tell(connection, &Connection::mark_logged_in);
}

void Connections::dismiss(ConnectionId connection, std::string_view code, const Phrase& message) {
  state_->tell(connection, &Connection::dismiss, code, message);
}

void Connections::dismiss_all(std::string_view code, const Phrase& message) {
  for (const auto& [id, connection] : state_->connections) connection->dismiss(code, message);
}

}  // namespace passerby::net
