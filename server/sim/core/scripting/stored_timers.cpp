#include <algorithm>

#include "sim/core/blueprint.hpp"
#include "sim/core/objects/objects.hpp"
#include "sim/core/scripting/packed_value.hpp"
#include "sim/core/scripting/timers.hpp"
#include "sim/core/zone_context.hpp"
#include "sim/definitions/category.hpp"

namespace passerby::sim {
namespace {

bool has_a_reference(const script::Value& value) {
  return value.type() == script::Type::object || std::ranges::any_of(value.parts(), has_a_reference);
}

/// Not one that has to do with this zone: a skill's or a projectile's, or one with a reference.
bool can_travel(const Timer& timer) {
  constexpr std::size_t most_bytes = 1024;
  const auto fits = [](const script::Value& each) {
    return each.bulk().elements + each.bulk().text_bytes <= most_bytes && !has_a_reference(each);
  };
  const std::string_view guest = timer.guest.view();
  return (guest.empty() || guest.starts_with(category::item)) && std::ranges::all_of(timer.arguments, fits);
}

/// Keeps a player's timers in their record. Their time stands still while the player is away.
struct StoredTimers {
  ZoneContext& zone;
  Timers& timers;

  void plug_into(Hooks& hooks) const {
    hooks.players.arrived.subscribe([this](Player& player, const records::Admit&) { restore(player); });
    hooks.players.saving.subscribe(this, &StoredTimers::store);
    hooks.players.drifting.subscribe([](const Player& player, bool& has_drifted) {
      has_drifted |= !player.timers.empty() || !player.record->timers().empty();
    });
  }

  void store(Player& player, records::Character& record) const {
    record.clear_timers();
    for (const Timer& timer : player.timers) {
      if (!can_travel(timer)) continue;
      records::Timer& stored = *record.add_timers();
      stored.mutable_event()->assign(timer.event.view());
      stored.mutable_guest()->assign(timer.guest.view());
      stored.set_left_ms(zone.time_until(timer.due).count());
      stored.set_interval_ms(zone.rules.rate.duration_of(timer.interval).count());
      for (const script::Value& argument : timer.arguments) pack_into(argument, *stored.add_arguments());
    }
    *player.record->mutable_timers() = record.timers();
  }

  void restore(Player& player) const {
    for (const records::Timer& stored : player.record->timers()) {
      const bool is_known =
          stored.guest().empty()
              ? player.image && std::ranges::count(player.image->program().mentions, stored.event(),
                                                   &script::Mention::name) > 0
              : zone.content().guests.contains(stored.guest());
      if (is_known && !restart(player, stored)) zone.refuse_for_memory();
    }
  }

  [[nodiscard]] bool restart(Player& player, const records::Timer& stored) const {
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
    Timer* timer = timers.start(player, std::move(*event), zone.after(milliseconds(stored.left_ms())));
    if (timer == nullptr) return false;
    timer->guest = std::move(*guest);
    timer->arguments = std::move(*arguments);
    // It was rounded up to milliseconds, which must not add a tick.
    if (stored.interval_ms() > 0)
      timer->interval = zone.rules.rate.covering(milliseconds(stored.interval_ms() - 1));
    return true;
  }
};

}  // namespace

void add_stored_timers(Blueprint& blueprint) {
  blueprint.add_zone_system<StoredTimers>();
}

}  // namespace passerby::sim
