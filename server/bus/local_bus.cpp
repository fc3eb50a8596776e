#include "bus/local_bus.hpp"

#include <mutex>

#include "base/ensure.hpp"

namespace passerby::bus {

void LocalBus::subscribe(const std::string& address, Subscriber subscriber) {
  const std::scoped_lock lock(mutex_);
  ensure(subscribers_.emplace(address, std::make_shared<Subscriber>(std::move(subscriber))).second,
         "an address has one subscriber");
}

void LocalBus::unsubscribe(const std::string& address) {
  const std::scoped_lock lock(mutex_);
  subscribers_.erase(address);
}

bool LocalBus::has(const std::string& address) const {
  const std::shared_lock lock(mutex_);
  return subscribers_.contains(address);
}

bool LocalBus::deliver(const records::Envelope& envelope) {
  std::shared_lock lock(mutex_);
  const auto found = subscribers_.find(envelope.to());
  if (found == subscribers_.end()) return false;
  const std::shared_ptr<Subscriber> subscriber = found->second;
  lock.unlock();
  records::Envelope received;
  ensure(received.ParseFromString(envelope.SerializeAsString()), "an envelope survives serialisation");
  (*subscriber)(std::move(received));
  return true;
}

}  // namespace passerby::bus
