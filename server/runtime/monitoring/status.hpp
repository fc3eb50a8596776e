#pragma once

#include <string>
#include <vector>

#include "net/game_port.hpp"
#include "runtime/monitoring/tick_times.hpp"
#include "sim/zone.hpp"

namespace passerby::runtime {

struct ZoneStatus {
  std::string name;
  /// Empty for a vacant room.
  std::string map;
  sim::Census census;
  TickTimes times;
  /// If so, its ticks count as if it had them.
  bool is_asleep = false;
  net::Clock::time_point last_tick;
  /// Since the start. All stay 0 in a zone that keeps up.
  std::int64_t ticks_given_up = 0;
  std::int64_t ticks_with_deferred_fibers = 0;
  std::int64_t commands_refused = 0;
  std::int64_t signals_dropped = 0;
};

struct StoreStatus {
  bool is_failing = false;
  /// Both since the start.
  std::int64_t commits = 0;
  std::chrono::duration<double> time_committing{};
};

struct ClusterStatus {
  bool has_lease = false;
  /// To NATS.
  bool is_linked = false;
  bool has_failed_zones = false;
  /// Both since the start.
  std::int64_t envelopes_dropped = 0;
  std::int64_t gaps = 0;
};

/// The whole server at one moment.
struct ServerStatus {
  net::Clock::time_point now;
  std::chrono::seconds uptime;
  std::vector<ZoneStatus> zones;
  net::Clock::time_point realms_last_tick;
  StoreStatus store;
  std::optional<ClusterStatus> cluster;
  net::GamePort::Counts connections;
  bool is_recording = false;
  /// Since the start.
  std::int64_t logins = 0;
  std::int64_t reloads = 0;
  std::int64_t reloads_refused = 0;
  std::int64_t faults = 0;

  /// By then, every zone and the realm had last ticked.
  [[nodiscard]] net::Clock::time_point oldest_tick() const {
    net::Clock::time_point oldest = realms_last_tick;
    for (const ZoneStatus& zone : zones) oldest = std::min(oldest, zone.last_tick);
    return oldest;
  }

  [[nodiscard]] bool is_stalled() const { return now - oldest_tick() > std::chrono::seconds(5); }
  [[nodiscard]] bool is_degraded() const {
    return store.is_failing ||
           (cluster && (!cluster->has_lease || !cluster->is_linked || cluster->has_failed_zones));
  }
  [[nodiscard]] bool is_ready() const { return !is_stalled() && !is_degraded(); }
  [[nodiscard]] const char* in_a_word() const {
    return is_stalled() ? "stalled" : (is_degraded() ? "degraded" : "ok");
  }
};

}  // namespace passerby::runtime
