#include "runtime/monitoring/health.hpp"

#include <nlohmann/json.hpp>

namespace passerby::runtime {
namespace {

net::HttpResponse as_health(const ServerStatus& server, const nlohmann::ordered_json& report) {
  return net::HttpResponse::with(server.is_stalled() ? 503 : 200, report.dump() + '\n', "application/json");
}

}  // namespace

net::HttpResponse health_report(const ServerStatus& server) {
  nlohmann::ordered_json report{{"status", server.in_a_word()},
                                {"reloads", server.reloads},
                                {"reloads_refused", server.reloads_refused}};
  for (const ZoneStatus& zone : server.zones) {
    report["zones"][zone.name] = {
        {"tick", zone.census.tick.number},
        {"asleep", zone.is_asleep ? 1 : 0},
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
  return as_health(server, report);
}

net::HttpResponse bare_health_report(const ServerStatus& server) {
  return as_health(server, {{"status", server.in_a_word()}});
}

net::HttpResponse readiness_report(const ServerStatus& server) {
  return net::HttpResponse::with(server.is_ready() ? 200 : 503, std::string(server.in_a_word()) + '\n');
}

}  // namespace passerby::runtime
