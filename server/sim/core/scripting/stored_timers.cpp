#include "sim/core/scripting/stored_timers.hpp"

#include "sim/core/blueprint.hpp"
#include "sim/core/scripting/packed_value.hpp"
#include "sim/definitions/category.hpp"

namespace passerby::sim {
namespace {

bool can_travel(const Timer& timer) {
  constexpr std::size_t most_bytes = 1024;
  const std::string_view guest = timer.guest.view();
  return (guest.empty() || guest.starts_with(category::item)) &&
         std::ranges::all_of(timer.arguments,
                             [](const script::Value& each) { return can_be_packed(each, most_bytes); });
}

/// False if the zone has no memory for it.
bool restart_timer(Character& owner, const records::Timer& stored, ZoneContext& zone, Timers& timers) {
  using std::chrono::milliseconds;
  std::optional<memory::Text> event = memory::Text::make(zone.arena, stored.event());
  std::optional<memory::Text> guest = memory::Text::make(zone.arena, stored.guest());
  auto arguments = memory::Array<script::Value>::make(zone.arena, stored.arguments().size());
  if (!event || !guest || !arguments) return false;
  script::Value* next = arguments->begin();
  for (const records::ScriptValue& packed : stored.arguments()) {
    std::optional<script::Value> argument = unpack(packed, zone.arena);
    if (!argument) return false;
    *next++ = std::move(*argument);
  }
  Timer* timer = timers.start(owner, std::move(*event), zone.after(milliseconds(stored.left_ms())));
  if (timer == nullptr) return false;
  timer->guest = std::move(*guest);
  timer->arguments = std::move(*arguments);
  // It was rounded up to milliseconds, which must not add a tick.
  if (stored.interval_ms() > 0)
    timer->interval = zone.rules.rate.covering(milliseconds(stored.interval_ms() - 1));
  return true;
}

}  // namespace

void StoredTimers::plug_into(Hooks& hooks) const {
  hooks.players.arrived.subscribe(
      [this](Player& player, const records::Admit&) { restore(player, player.record->timers()); });
  hooks.players.saving.subscribe([this](Player& player, records::Character& record) {
    store(player, *record.mutable_timers());
    *player.record->mutable_timers() = record.timers();
  });
  hooks.players.drifting.subscribe([](const Player& player, bool& has_drifted) {
    has_drifted |= !player.timers.empty() || !player.record->timers().empty();
  });
}

void StoredTimers::store(const Character& owner, Records& stored) const {
  stored.Clear();
  for (const Timer& timer : owner.timers) {
    if (!can_travel(timer)) continue;
    records::Timer& record = *stored.Add();
    record.mutable_event()->assign(timer.event.view());
    record.mutable_guest()->assign(timer.guest.view());
    record.set_left_ms(zone.time_until(timer.due).count());
    record.set_interval_ms(zone.rules.rate.duration_of(timer.interval).count());
    for (const script::Value& argument : timer.arguments) pack_into(argument, *record.add_arguments());
  }
}

void StoredTimers::restore(Character& owner, const Records& stored) const {
  for (const records::Timer& record : stored) {
    const bool is_known = record.guest().empty()
                              ? owner.image && std::ranges::count(owner.image->program().mentions,
                                                                  record.event(), &script::Mention::name) > 0
                              : zone.content().guests.contains(record.guest());
    if (is_known && !restart_timer(owner, record, zone, timers)) zone.refuse_for_memory();
  }
}

void add_stored_timers(Blueprint& blueprint) {
  blueprint.add_zone_system<StoredTimers>();
}

}  // namespace passerby::sim
