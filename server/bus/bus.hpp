#pragma once

#include <functional>
#include <string>

#include "protocol/records.hpp"

namespace passerby::bus {

/// Carries envelopes between the gateway, the realm and the zones. They cross it as bytes, so that no
/// part can come to rely on sharing memory with another.
class Bus {
 public:
  /// Called on any thread, so it should only put the envelope in a queue.
  using Subscriber = std::function<void(records::Envelope)>;

  virtual ~Bus() = default;

  /// From any thread. What was published for the address before is lost.
  virtual void subscribe(const std::string& address, Subscriber subscriber) = 0;

  /// From any thread. One for an address that nobody has is dropped.
  virtual void publish(const records::Envelope& envelope) = 0;
};

}  // namespace passerby::bus
