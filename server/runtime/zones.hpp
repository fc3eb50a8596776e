#pragma once

#include <atomic>
#include <deque>
#include <map>
#include <mutex>
#include <vector>

#include "runtime/gateway/gateway.hpp"
#include "runtime/realm_runner.hpp"
#include "runtime/zone_runner.hpp"

namespace passerby::runtime {

/// The realm, and a runner for each room and for each map that the game has or has had. Any thread may use
/// it.
class Zones : Pinned {
 public:
  Zones(const sim::ContentRef& content, Services services, Gateway& gateway);

  void start();

  /// Opens a zone for each new map, and hands the content to all. If that throws, nothing has changed for
  /// players.
  void reload(const sim::ContentRef& content);

  /// The tick threads must have stopped.
  void close();

  [[nodiscard]] std::vector<ZoneStatus> statuses() const;
  [[nodiscard]] net::Clock::time_point realms_last_tick() const { return realm_.last_tick(); }
  /// By name. None ever goes.
  [[nodiscard]] std::map<std::string, ZoneRunner*> running() const;
  [[nodiscard]] sim::ContentRef content() const;

 private:
  void open_missing(const sim::ContentRef& content);
  void need_rooms(std::size_t count);
  void open_rooms(std::size_t count);
  void open(const sim::ContentRef& content, const std::string& name, memory::Pool& pool);
  void start_new();

  Services services_;
  Gateway& gateway_;
  RealmRunner realm_;
  std::atomic<std::size_t> rooms_ = 0;
  std::atomic<bool> is_opening_rooms_ = false;
  std::atomic<bool> has_warned_of_rooms_ = false;

  /// For the next four. It is held while the store is waited for.
  std::mutex opening_;
  /// Changed under both locks.
  sim::ContentRef content_;
  /// One for the maps of the start, and one for those of each reload that added some.
  std::deque<memory::Pool> pools_;
  std::deque<memory::Pool> room_pools_;
  std::map<std::string, ZoneRunner> opened_;
  mutable std::mutex mutex_;
  std::map<std::string, ZoneRunner*> running_;
};

}  // namespace passerby::runtime
