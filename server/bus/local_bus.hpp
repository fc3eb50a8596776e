#pragma once

#include <map>
#include <shared_mutex>

#include "bus/bus.hpp"

namespace passerby::bus {

/// The bus of a world that runs in one process.
class LocalBus : public Bus {
 public:
  void subscribe(const std::string& address, Subscriber subscriber) override;
  void publish(const records::Envelope& envelope) override;

 private:
  std::shared_mutex mutex_;
  /// None is ever removed.
  std::map<std::string, Subscriber> subscribers_;
};

}  // namespace passerby::bus
