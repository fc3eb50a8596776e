#include "runtime/monitoring/metrics.hpp"

#include <prometheus/metric_family.h>
#include <prometheus/text_serializer.h>
#include <unistd.h>

#include <ctime>
#include <fstream>
#include <limits>

#include "runtime/build.hpp"

namespace passerby::runtime {
namespace {

using prometheus::ClientMetric;
using prometheus::MetricType;

/// One metric after another, each with its samples.
class Exposition {
 public:
  /// By convention, a counter's name ends in `_total`.
  Exposition& begin(const std::string& name, const char* help) {
    return begin(name, help, name.ends_with("_total") ? MetricType::Counter : MetricType::Gauge);
  }

  Exposition& begin(const std::string& name, const char* help, MetricType type) {
    families_.push_back({name, help, type, {}});
    return *this;
  }

  template <class Number>
  ClientMetric& add(Number value, std::vector<ClientMetric::Label> labels = {}) {
    ClientMetric& sample = families_.back().metric.emplace_back();
    sample.label = std::move(labels);
    sample.counter.value = sample.gauge.value = static_cast<double>(value);
    return sample;
  }

  [[nodiscard]] std::string text() const { return prometheus::TextSerializer().Serialize(families_); }

 private:
  std::vector<prometheus::MetricFamily> families_;
};

void expose_process(Exposition& out) {
  std::int64_t all_pages = 0;
  std::int64_t resident_pages = 0;
  if (std::ifstream("/proc/self/statm") >> all_pages >> resident_pages)
    out.begin("process_resident_memory_bytes", "Resident memory.")
        .add(resident_pages * sysconf(_SC_PAGESIZE));
  out.begin("process_cpu_seconds_total", "CPU time of all threads.")
      .add(static_cast<double>(std::clock()) / CLOCKS_PER_SEC);
}

void expose_server(Exposition& out, const ServerStatus& server) {
  out.begin("passerby_build_info", "Always 1.").add(1, {{"build", this_build()}});
  out.begin("passerby_uptime_seconds", "Time since the start.").add(server.uptime.count());
  out.begin("passerby_ready", "1 while players can log in.").add(server.is_ready());
  out.begin("passerby_recording", "1 while a recording is being written.").add(server.is_recording);
  out.begin("passerby_connections", "Open connections of clients.").add(server.connections.open);
  out.begin("passerby_connections_refused_total", "Connections beyond a limit.")
      .add(server.connections.turned_away);
  out.begin("passerby_logins_total", "Logins that succeeded.").add(server.logins);
  out.begin("passerby_store_failing", "1 while saving fails.").add(server.store.is_failing);
  out.begin("passerby_commits_total", "Commits stored.").add(server.store.commits);
  out.begin("passerby_commit_seconds_total", "Time spent storing them.")
      .add(server.store.time_committing.count());
  out.begin("passerby_reloads_total", "Reloads applied.").add(server.reloads);
  out.begin("passerby_reloads_refused_total", "Reloads refused.").add(server.reloads_refused);
  out.begin("passerby_faults_total", "Reports of faults in the game.").add(server.faults);
  if (!server.cluster) return;
  out.begin("passerby_cluster_lease", "1 while this node's lease is being renewed.")
      .add(server.cluster->has_lease);
  out.begin("passerby_cluster_nats", "1 while NATS is in reach.").add(server.cluster->is_linked);
  out.begin("passerby_cluster_dropped_total", "Messages that could not be sent to NATS.")
      .add(server.cluster->envelopes_dropped);
  out.begin("passerby_cluster_gaps_total", "Breaks in a zone's stream to this node.")
      .add(server.cluster->gaps);
}

void expose_zones(Exposition& out, const std::vector<ZoneStatus>& zones) {
  const auto each = [&](const char* name, const char* help, auto figure) {
    out.begin(std::string("passerby_zone_") + name, help);
    for (const ZoneStatus& zone : zones) out.add(std::invoke(figure, zone), {{"zone", zone.name}});
  };
  const auto counted = [](auto sim::Census::* count) {
    return [count](const ZoneStatus& zone) { return zone.census.*count; };
  };
  each("asleep", "1 while it needs no ticks.", &ZoneStatus::is_asleep);
  each("players", "Players.", counted(&sim::Census::players));
  each("npcs", "NPCs.", counted(&sim::Census::npcs));
  each("items", "Items on the ground.", counted(&sim::Census::items));
  each("fibers", "Script fibers.", counted(&sim::Census::fibers));
  each("projectiles", "Projectiles in the air.", counted(&sim::Census::projectiles));
  each("pool_bytes", "Pages of the pool in use.",
       [](const ZoneStatus& zone) { return zone.census.pages.count * memory::page_bytes; });
  each("ticks_given_up_total", "Ticks that were skipped for being too far behind.",
       &ZoneStatus::ticks_given_up);
  each("ticks_deferred_total", "Ticks whose script budget ran out.", &ZoneStatus::ticks_with_deferred_fibers);
  each("commands_refused_total", "Commands beyond what a tick takes.", &ZoneStatus::commands_refused);
  each("signals_dropped_total", "Signals beyond what a tick takes.", &ZoneStatus::signals_dropped);
}

void expose_times(Exposition& out, const std::vector<ZoneStatus>& zones) {
  out.begin("passerby_zone_phase_seconds_total", "Time spent in each phase of the tick.");
  for (const ZoneStatus& zone : zones) {
    for (std::size_t phase = 0; phase < sim::phase_names.size(); ++phase)
      out.add(zone.times.phases[phase].count(), {{"zone", zone.name}, {"phase", sim::phase_names[phase]}});
  }
  out.begin("passerby_zone_tick_seconds", "How long a tick takes, without sending.", MetricType::Histogram);
  for (const ZoneStatus& zone : zones) {
    ClientMetric::Histogram& histogram = out.add(0, {{"zone", zone.name}}).histogram;
    histogram.sample_sum = zone.times.total.count();
    for (std::size_t index = 0; index < zone.times.histogram.size(); ++index) {
      histogram.sample_count += zone.times.histogram[index];
      histogram.bucket.push_back({histogram.sample_count, index < TickTimes::bounds_s.size()
                                                              ? TickTimes::bounds_s[index]
                                                              : std::numeric_limits<double>::infinity()});
    }
  }
}

}  // namespace

net::HttpResponse metrics_report(const ServerStatus& server) {
  Exposition out;
  expose_process(out);
  expose_server(out, server);
  expose_zones(out, server.zones);
  expose_times(out, server.zones);
  return net::HttpResponse::with(200, out.text(), "text/plain; version=0.0.4; charset=utf-8");
}

}  // namespace passerby::runtime
