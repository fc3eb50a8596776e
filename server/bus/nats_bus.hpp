#pragma once

#include <memory>

#include "base/ids.hpp"
#include "bus/bus.hpp"

namespace passerby::bus {

/// The bus of a cluster. An envelope for an address of this node stays in the process. Any other goes through
/// NATS, in order and at most once, in fragments if it is over the server's `max_payload`. Nobody waits for
/// NATS: what it cannot take is dropped.
class NatsBus : public Bus {
 public:
  struct Status {
    bool is_connected = false;
    /// Why not. It holds no secret.
    std::string problem;
    /// Envelopes that this node could not send, since the start.
    std::int64_t dropped = 0;
  };

  /// `urls` has commas between them. Throws `std::runtime_error` if none answers. A connection that is lost
  /// later is made again, whatever ended it.
  NatsBus(const std::string& urls, const std::string& world_id, NodeId self);
  /// Sends what is waiting first.
  ~NatsBus() override;

  void subscribe(const std::string& address, Subscriber subscriber) override;
  /// It waits for a call of the subscriber that NATS has caused.
  void unsubscribe(const std::string& address) override;
  void publish(const records::Envelope& envelope) override;
  [[nodiscard]] bool reaches(const std::string& address) const override;

  [[nodiscard]] Status status() const;

 private:
  class Link;
  std::unique_ptr<Link> link_;
};

}  // namespace passerby::bus
