#include "bench/table.hpp"

namespace passerby::bench {

using namespace std::chrono_literals;

std::vector<Workload> all_workloads() {
  // A count over 20 seconds may be out by a tick or two.
  constexpr Line rate{
      .label = "ticks a second", .ours = "ticks_per_second", .target = 19.9, .bound = Line::Bound::at_least};
  const auto alone = [](const char* label, const char* ours, std::optional<double> target = {}) {
    return Line{.label = label, .ours = ours, .target = target};
  };
  const Line resident = alone("MB resident", "resident_mb");
  return {
      {"field",
       measure_field,
       {5000, 20s},
       {{"ms of CPU a tick", "cpu_ms_per_tick", "socket floor", "floor_cpu_ms_per_tick", 0.85},
        rate,
        alone("bytes a second to a client", "bytes_per_client_per_second", 1300),
        alone("KB resident for each player", "resident_kb_per_player", 20),
        alone("ms from command to effect, median", "median_delay_ms"),
        alone("the same, 99th percentile", "p99_delay_ms", 120),
        alone("the same, for another's command", "others_p99_delay_ms", 250)}},
      {"colyseus",
       measure_colyseus,
       {500, 20s},
       {{"ms of CPU a tick", "cpu_ms_per_tick", "Colyseus", "colyseus_cpu_ms_per_tick", 0.125},
        {"bytes a second to a client", "bytes_per_client_per_second", "Colyseus",
         "colyseus_bytes_per_client_per_second"},
        {"MB resident", "resident_mb", "Colyseus", "colyseus_resident_mb"}}},
      {"crowd",
       measure_crowd,
       {1000, 20s},
       {{"ms of CPU a tick", "cpu_ms_per_tick", "socket floor", "floor_cpu_ms_per_tick", 1.6},
        {"the same with JSON clients", "json_cpu_ms_per_tick", "binary ones", "cpu_ms_per_tick", 2},
        alone("bytes a second to a client", "bytes_per_client_per_second", 21'000),
        resident}},
      {"fibers",
       measure_fibers,
       {1'000'000, 3s},
       {{"ns a resume", "ns_per_resume", "Lua 5.4", "lua_ns_per_resume", 0.2},
        {"", "ns_per_resume", "LuaJIT", "luajit_ns_per_resume"},
        alone("bytes a waiting fiber", "bytes_per_fiber", 128),
        {"", "bytes_per_fiber", "Lua 5.4", "lua_bytes_per_fiber"}}},
      {"loop",
       measure_loop,
       {30, 3s},
       {{"ns a turn", "ns_per_turn", "Lua 5.4", "lua_ns_per_turn", 0.7},
        {"", "ns_per_turn", "LuaJIT", "luajit_ns_per_turn"}}},
      {"builtins",
       measure_builtins,
       {3'000'000, 1s},
       {{"ms for a full budget, the slowest", "worst_ms", "a tick of `add`", "add_ms", 8},
        {"the median built-in", "median_ms", "a tick of `add`", "add_ms"}}},
      {"pool",
       measure_pool,
       {1'000'000, 3s},
       {{"ns to release and allocate", "ns_per_pair", "jemalloc", "jemalloc_ns_per_pair", 0.7},
        {"", "ns_per_pair", "glibc", "glibc_ns_per_pair"},
        alone("MB of pages", "pages_mb")}},
      {"names",
       measure_names,
       {1'000'000, 3s},
       {{"ns a hit, hashing each time", "ns_per_hit", "Abseil", "abseil_ns_per_hit", 1.4},
        {"ns a hit, hashed at load", "ns_per_hashed_hit", "Abseil", "abseil_ns_per_hit", 0.5},
        alone("MB of table", "table_mb")}},
      {"layout",
       measure_layout,
       {1'000'000, 3s},
       {{"ns to move an object", "ns_per_object", "components", "components_ns_per_object", 0.2},
        {"ns a projectile and tick", "ns_per_projectile", "linked list", "list_ns_per_projectile", 0.2}}},
      {"zones",
       measure_zones,
       {100'000, 10s},
       {{"ms to tick all eight, on 2 threads", "wall_ms_on_two_threads", "1 thread", "wall_ms_on_one_thread",
         0.6},
        alone("ms of CPU for that", "cpu_ms_on_two_threads"),
        resident}},
      {"overload", measure_overload, {5000, 20s}},
      {"cluster", measure_cluster, {1000, 20s}},
      {"scripts", measure_scripts, {1000, 20s}},
      {"projectiles", measure_projectiles, {50'000, 20s}},
  };
}

}  // namespace passerby::bench
