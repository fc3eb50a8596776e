#include "bus/local_bus.hpp"

#include <mutex>

#include "base/ensure.hpp"

namespace passerby::bus {

void LocalBus::subscribe(const std::string& address, Subscriber subscriber) {
  const std::scoped_lock lock(mutex_);
  ensure(subscribers_.emplace(address, std::move(subscriber)).second, "an address has one subscriber");
}

void LocalBus::publish(const records::Envelope& envelope) {
  std::shared_lock lock(mutex_);
  const auto subscriber = subscribers_.find(envelope.to());
  if (subscriber == subscribers_.end()) return;
  lock.unlock();
  records::Envelope received;
  ensure(received.ParseFromString(envelope.SerializeAsString()), "an envelope survives serialisation");
  subscriber->second(std::move(received));
}

}  // namespace passerby::bus
