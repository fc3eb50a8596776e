#include "bench/core/scripted.hpp"

namespace passerby::bench {
namespace {

sim::ContentRef load_without_quotas(const test::GameFolder& folder) {
  folder.settings(R"({"zone_memory_mb": 16384, "max_npcs": 10000000, "max_fibers": 10000000, "max_players": 1,
                      "max_projectiles": 10000000, "instructions_per_tick": 1000000000})");
  return folder.load().content;
}

}  // namespace

void write_npcs(const test::GameFolder& folder, const std::string& map, std::size_t count,
                const std::string& script) {
  constexpr int side = 200;
  folder.map(
      map, test::open_ground(side, side),
      {{"spawn", "", {20, 20}, {{"kind", "extra"}, {"count", std::to_string(count)}}, side - 40, side - 40}});
  folder.write("config/npcs.json", R"({"extra": {"script": "extra", "team": ""}})");
  folder.script("extra", script);
}

BareZone::BareZone(const test::GameFolder& folder)
    : content_(load_without_quotas(folder)),
      pool_(content_->rules.zone_pages()),
      zone_(content_, content_->start.zone, pool_, Seed{1}, {}) {}

void BareZone::step() {
  zone_.step(input_, output_);
  if (output_.commit) input_.set_stored_commit(output_.commit->number());
  if (!output_.log.empty()) throw std::runtime_error(output_.log.front().text);
  if (output_.fibers_deferred) throw std::runtime_error("fibers were deferred");
}

std::int64_t BareZone::checksum() {
  std::int64_t sum = 0;
  for (world::ObjectHead* object : core().population.columns().object) {
    for (const sim::Task& task : sim::as<sim::Character>(object)->tasks)
      sum += task.fiber.variables[0].integer();
  }
  return sum;
}

}  // namespace passerby::bench
