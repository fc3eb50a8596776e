#pragma once

#include <functional>
#include <string>

#include "base/pinned.hpp"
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

  /// From any thread. A call of the subscriber that has begun may still be going on.
  virtual void unsubscribe(const std::string& address) = 0;
  /// From any thread. One for an address that nobody has is dropped.
  virtual void publish(const records::Envelope& envelope) = 0;
  /// From any thread. False while what is published for the address is sure to be lost on the way.
  [[nodiscard]] virtual bool reaches(const std::string& /*address*/) const { return true; }
};

/// Has an address for as long as it lives.
class Subscription : Pinned {
 public:
  Subscription(Bus& bus, std::string address, Bus::Subscriber subscriber)
      : bus_(bus), address_(std::move(address)) {
    bus_.subscribe(address_, std::move(subscriber));
  }
  ~Subscription() { bus_.unsubscribe(address_); }

 private:
  Bus& bus_;
  std::string address_;
};

}  // namespace passerby::bus
