#pragma once

#include <map>
#include <memory>

#include "bus/bus.hpp"
#include "bus/nats_servers.hpp"

struct __natsConnection;  // NOLINT(bugprone-reserved-identifier): nats.c's name for it

namespace passerby::bus {

/// One connection to NATS, with its subscriptions. Once it is lost, it stays so. The caller keeps `listen`
/// and `forget` apart; the rest is for any thread.
class NatsConnection : Pinned {
 public:
  struct Plan {
    NatsServer server;
    /// Shows in NATS's monitoring.
    std::string name;
    /// Whether to go on with another server that this one has told of, on the same terms.
    bool follows_discovery = true;
    /// A message must get through on this, so that missing permissions show at once.
    std::string trial_subject;
  };

  /// Throws `std::runtime_error`, which names the server and the cause.
  explicit NatsConnection(const Plan& plan);
  ~NatsConnection();

  /// Each subject is read on a thread of its own. A failure loses the connection.
  void listen(const std::string& subject, const Bus::Subscriber& subscriber);
  /// It waits for a call of the subscriber that has begun.
  void forget(const std::string& subject);

  [[nodiscard]] bool publish(const std::string& subject, std::string_view bytes);
  [[nodiscard]] std::size_t most_payload_bytes() const;
  /// Waits a little for what was published to arrive.
  void flush();

  /// It is also not up for the moment that it takes to try a discovered server.
  [[nodiscard]] bool is_up() const;
  [[nodiscard]] bool is_lost() const;
  /// The server's name, and the last thing that went wrong.
  [[nodiscard]] std::string problem() const;

 private:
  class Listener;
  struct Destroy {
    void operator()(__natsConnection* connection) const;
  };

  void try_out(const std::string& subject);

  std::string address_;
  std::unique_ptr<__natsConnection, Destroy> connection_;
  std::map<std::string, std::unique_ptr<Listener>> listeners_;
};

}  // namespace passerby::bus
