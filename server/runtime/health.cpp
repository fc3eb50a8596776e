#include "runtime/health.hpp"

#include <nlohmann/json.hpp>

namespace passerby::runtime {

net::HttpResponse health_report(std::span<const ZoneStatus> zones, const ServerStatus& server,
                                net::Clock::time_point now) {
  constexpr std::chrono::seconds longest_silence{5};
  bool stalled = false;
  nlohmann::ordered_json report{{"status", server.store_is_failing ? "degraded" : "ok"},
                                {"reloads", server.reloads},
                                {"reloads_refused", server.reloads_refused}};
  for (const ZoneStatus& zone : zones) {
    stalled = stalled || now - zone.last_tick > longest_silence;
    report["zones"][zone.name] = {
        {"tick", zone.census.tick.number},
        {"players", zone.census.players},
        {"npcs", zone.census.npcs},
        {"items", zone.census.items},
        {"fibers", zone.census.fibers},
        {"timers", zone.census.timers},
        {"projectiles", zone.census.projectiles},
        {"pages", zone.census.pages.count},
        {"path_nodes", zone.census.path_nodes},
        {"ticks_given_up", zone.ticks_given_up},
        {"ticks_with_deferred_fibers", zone.ticks_with_deferred_fibers},
        {"commands_refused", zone.commands_refused},
        {"signals_dropped", zone.signals_dropped},
    };
  }
  if (stalled) report["status"] = "stalled";
  return net::HttpResponse::with(stalled ? 503 : 200, report.dump() + '\n', "application/json");
}

}  // namespace passerby::runtime
