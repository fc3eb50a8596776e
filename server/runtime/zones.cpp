#include "runtime/zones.hpp"

#include <random>

namespace passerby::runtime {

namespace {

Seed unpredictable_seed() {
  std::random_device entropy;
  return Seed{std::uint64_t{entropy()} << 32 | entropy()};
}

}  // namespace

ZoneRunner& Zones::open(const sim::ContentRef& content, const std::string& name,
                        const records::Recovery& stored, std::shared_ptr<memory::Pool> pool,
                        std::unique_ptr<Outlet> outlet) {
  const auto runner = std::make_shared<ZoneRunner>(content, name, stored, std::move(pool),
                                                   unpredictable_seed(), services_, std::move(outlet));
  auto subscription = std::make_unique<bus::Subscription>(
      services_.bus, records::address::zone(name),
      [runner](records::Envelope envelope) { runner->receive(std::move(envelope)); });
  const std::scoped_lock lock(mutex_);
  zones_[name] = {runner, std::move(subscription)};
  return *runner;
}

void Zones::open_realm(const records::Recovery& stored, sim::Gateways gateways,
                       std::function<void(std::size_t)> need_rooms) {
  auto realm = std::make_unique<RealmRunner>(content(), stored, gateways, services_, std::move(need_rooms));
  const std::scoped_lock lock(mutex_);
  realm_ = std::move(realm);
  is_realm_started_ = false;
}

void Zones::start_new() {
  const std::scoped_lock lock(mutex_);
  if (realm_ && !std::exchange(is_realm_started_, true)) realm_->start();
  for (auto& [name, zone] : zones_) {
    if (!std::exchange(zone.is_started, true)) zone.runner->start();
  }
}

void Zones::reload(const sim::ContentRef& content) {
  const std::scoped_lock lock(mutex_);
  content_ = content;
  // The realm first, so that it knows every map that a zone may send a player to.
  if (realm_) realm_->reload(content);
  for (auto& [name, zone] : zones_) zone.runner->reload(content);
}

std::shared_ptr<ZoneRunner> Zones::remove(const std::string& name) {
  std::unique_lock lock(mutex_);
  const auto zone = zones_.extract(name);
  lock.unlock();
  return zone ? zone.mapped().runner : nullptr;
}

std::unique_ptr<RealmRunner> Zones::remove_realm() {
  const std::scoped_lock lock(mutex_);
  return std::move(realm_);
}

bool Zones::has(const std::string& name) const {
  const std::scoped_lock lock(mutex_);
  return zones_.contains(name);
}

std::vector<ZoneStatus> Zones::statuses() const {
  std::vector<ZoneStatus> all;
  for (const auto& [name, zone] : running()) all.push_back(zone->status());
  return all;
}

net::Clock::time_point Zones::realms_last_tick() const {
  const std::scoped_lock lock(mutex_);
  return realm_ ? realm_->last_tick() : net::Clock::now();
}

std::map<std::string, std::shared_ptr<ZoneRunner>> Zones::running() const {
  const std::scoped_lock lock(mutex_);
  std::map<std::string, std::shared_ptr<ZoneRunner>> all;
  for (const auto& [name, zone] : zones_) {
    if (zone.is_started) all[name] = zone.runner;
  }
  return all;
}

sim::ContentRef Zones::content() const {
  const std::scoped_lock lock(mutex_);
  return content_;
}

}  // namespace passerby::runtime
