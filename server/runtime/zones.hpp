#pragma once

#include <map>
#include <mutex>

#include "content/game.hpp"
#include "runtime/realm_runner.hpp"
#include "runtime/zone_runner.hpp"

namespace passerby::runtime {

/// The zones that this process runs, and the realm if it has that. Any thread may look; a `ZoneHost` makes
/// the changes, one at a time.
class Zones : Pinned {
 public:
  Zones(sim::ContentRef content, Services services) : services_(services), content_(std::move(content)) {}

  /// Both wait for `start_new`.
  ZoneRunner& open(const sim::ContentRef& content, const std::string& name, const records::Recovery& stored,
                   std::shared_ptr<memory::Pool> pool, std::unique_ptr<Outlet> outlet);
  void open_realm(const records::Recovery& stored, sim::Gateways gateways,
                  std::function<void(std::size_t)> need_rooms);
  void start_new();
  void reload(const sim::ContentRef& content);
  /// Both give null if it is not here. Nothing reaches it any more, but it ticks on until it is stopped.
  std::shared_ptr<ZoneRunner> remove(const std::string& name);
  std::unique_ptr<RealmRunner> remove_realm();

  [[nodiscard]] bool has(const std::string& name) const;
  [[nodiscard]] std::vector<ZoneStatus> statuses() const;
  /// The present, if the realm is elsewhere.
  [[nodiscard]] net::Clock::time_point realms_last_tick() const;
  /// By name.
  [[nodiscard]] std::map<std::string, std::shared_ptr<ZoneRunner>> running() const;
  [[nodiscard]] sim::ContentRef content() const;

 private:
  struct Hosted {
    std::shared_ptr<ZoneRunner> runner;
    std::unique_ptr<bus::Subscription> subscription;
    bool is_started = false;
  };

  Services services_;
  mutable std::mutex mutex_;
  sim::ContentRef content_;
  std::unique_ptr<RealmRunner> realm_;
  bool is_realm_started_ = false;
  std::map<std::string, Hosted> zones_;
};

/// Decides which zones a process runs: all of them, or its share of a cluster's.
class ZoneHost : Pinned {
 public:
  virtual ~ZoneHost() = default;

  virtual void start() = 0;
  /// If it throws, nothing has changed for players.
  virtual void reload(const content::Game& game) = 0;
  /// On the store's thread.
  virtual void on_fenced(const std::string& owner, std::uint64_t epoch) = 0;
  /// Once the network threads have stopped: has everything stored. False if that could not be done in time.
  [[nodiscard]] virtual bool finish(std::chrono::seconds patience) = 0;
  /// Ends any threads of its own.
  virtual void halt() {}
};

}  // namespace passerby::runtime
