#pragma once

#include "runtime/inbox.hpp"
#include "runtime/services.hpp"
#include "runtime/ticker.hpp"
#include "sim/realm.hpp"

namespace passerby::runtime {

/// Steps the realm, and carries out what it asks for. Its inbox holds a few messages for each connection.
class RealmRunner {
 public:
  /// `need_rooms` is called at each tick with how many must be running.
  RealmRunner(const sim::ContentRef& content, const records::Recovery& stored, sim::Gateways gateways,
              Services services, std::function<void(std::size_t)> need_rooms);

  void start() { ticker_.start(); }
  /// Stops it for good, after one more tick that commits everything.
  void close();
  [[nodiscard]] records::Handover handover() const { return realm_.handover(); }
  [[nodiscard]] net::Clock::time_point last_tick() const { return ticker_.last_tick(); }
  /// From any thread.
  void reload(sim::ContentRef content) { inbox_->add_content(std::move(content)); }

 private:
  bool tick();

  Services services_;
  std::function<void(std::size_t)> need_rooms_;
  sim::Realm realm_;
  std::shared_ptr<Inbox<sim::RealmInput>> inbox_ = std::make_shared<Inbox<sim::RealmInput>>();
  sim::RealmOutput output_;
  Ticker ticker_;
  bus::Subscription subscription_;
};

}  // namespace passerby::runtime
