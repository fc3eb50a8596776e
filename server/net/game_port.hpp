#pragma once

#include <atomic>
#include <functional>

#include "net/acceptor.hpp"
#include "net/connections.hpp"

namespace passerby::net {

/// Lets game clients in, within the limits: those of its TCP port, and those that it adopts. Each gets an id,
/// from which its loop can be told. Any thread may use it.
class GamePort : Pinned {
 public:
  /// It is called on the client's own loop.
  using OnArrival = std::function<void(Arrival)>;

  /// Beyond `most_connections`, a client is told to try again. Throws `std::runtime_error` if the address
  /// cannot be listened on.
  GamePort(std::span<EventLoop> loops, const Listening& listening, std::size_t most_connections,
           ConnectionId first_id, OnArrival on_arrival);

  struct Counts {
    std::size_t open;
    /// Since the start.
    std::int64_t turned_away;
  };

  [[nodiscard]] Address address() const { return acceptor_.address(); }
  [[nodiscard]] Counts counts() const { return {quota_.shares_held(), turned_away_}; }
  [[nodiscard]] std::size_t loop_of(ConnectionId connection) const {
    return (raw(connection) - raw(first_id_)) % loops_.size();
  }

  /// For a client that came some other way, such as by WebSocket.
  void adopt(Accepted client) { let_in(std::move(client), nullptr); }

 private:
  [[nodiscard]] const Rejection* objection_to(const Peer& peer, ProxyHeader::State header) const;
  void let_in(Accepted client, const Rejection* rejection);

  std::span<EventLoop> loops_;
  ConnectionId first_id_;
  OnArrival on_arrival_;
  IpNetworks proxies_;
  AddressQuota quota_;
  /// Those that wait to be told that they cannot stay. More are closed at once.
  AddressQuota unwelcome_{{}, 1024};
  std::atomic<std::int64_t> turned_away_ = 0;
  /// By loop.
  std::vector<std::atomic<std::uint64_t>> arrivals_;
  Acceptor acceptor_;
};

}  // namespace passerby::net
