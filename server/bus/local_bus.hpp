#pragma once

#include <map>
#include <memory>
#include <shared_mutex>

#include "bus/bus.hpp"

namespace passerby::bus {

/// The bus of a world that runs in one process.
class LocalBus : public Bus {
 public:
  void subscribe(const std::string& address, Subscriber subscriber) override;
  void unsubscribe(const std::string& address) override;
  void publish(const records::Envelope& envelope) override { deliver(envelope); }
  /// False if nobody has the address.
  bool deliver(const records::Envelope& envelope);
  [[nodiscard]] bool has(const std::string& address) const;

 private:
  mutable std::shared_mutex mutex_;
  std::map<std::string, std::shared_ptr<Subscriber>> subscribers_;
};

}  // namespace passerby::bus
