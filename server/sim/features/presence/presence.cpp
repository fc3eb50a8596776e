#include "sim/features/presence/presence.hpp"

#include "sim/core/blueprint.hpp"

namespace passerby::sim {

using script::Value;

void Presence::plug_into(Hooks& hooks) {
  hooks.components.add(trails_);
  hooks.players.arrived.subscribe(this, &Presence::on_arrival);
  hooks.players.leaving.subscribe(this, &Presence::on_departure);
  // To come back inside an area that leads into an instance would be to go straight in again.
  hooks.players.choosing_way_back.subscribe([this](const Player& player, Vec& way_back) {
    if (player.exit->zone.is_instance() && zone_.now < trails_[player].doorstep_until)
      way_back = trails_[player].doorstep;
  });
  placements_.area_changed.subscribe(this, &Presence::on_area_changed);
  // A zone with no areas does not keep this up.
  hooks.reload.done.subscribe([this](const Replaced&) {
    if (!placements_.areas().empty()) return;
    population_.for_each_player([this](world::Row row) { checked_at(population_.player_at(row)).reset(); });
  });
}

void Presence::on_arrival(Player& player, const records::Admit& order) {
  entered.raise(player, zone_.id.map);
  if (order.login()) raise(player, {"login"});
  raise(player, {"arrive"});
}

void Presence::on_departure(Player& player) {
  departing_ = &player;
  cross_areas(player, std::nullopt);
  raise(player, {"depart"});
  if (player.logging_out) raise(player, {"logout"});
  departing_ = nullptr;
}

void Presence::on_chat(Player& speaker, std::string_view text) {
  // Chat is cheap to send and dear to hear, so it goes unheard when the tick's budget is spent.
  if (!zone_.content().handled_events.contains("chat") || !scheduler_.has_budget()) return;
  std::optional<memory::Text> said = memory::Text::make(zone_.arena, text);
  if (!said) return zone_.refuse_for_memory();
  const Value argument(std::move(*said));
  const Cue cue{.event = "chat", .player = speaker.id, .arguments = {&argument, 1}, .instigator = speaker.id};
  raise(speaker, cue);
  scheduler_.spend(
      nearby_.visit_things(population_.position_of(speaker), zone_.rules.view_radius,
                           [&](world::ObjectHead& hearer, Vec) { scheduler_.raise(as<Npc>(&hearer), cue); }));
}

void Presence::on_area_changed(const std::string& name, Npc* object, const Outline& before,
                               const Outline& after) {
  vanishing_ = after == Outline{} ? object : nullptr;
  population_.for_each_player([&](world::Row row) {
    Player& player = population_.player_at(row);
    const std::optional<Vec> at = checked_at(player);
    if (at && before.contains(*at) != after.contains(*at))
      on_crossing(player, name, object, after.contains(*at));
  });
  vanishing_ = nullptr;
}

bool Presence::cross_areas(Player& player, std::optional<Vec> to) {
  const std::optional<Vec> from = std::exchange(checked_at(player), to);
  if (from == to) return false;
  bool has_crossed = false;
  // Out of one before into the next.
  for (const bool enters : {false, true}) {
    for (const std::size_t index : placements_.areas()) {
      const Placement& area = zone_.map().placements[index];
      const bool was_in = from && area.outline.contains(*from);
      const bool is_in = to && area.outline.contains(*to);
      if (was_in == is_in || is_in != enters) continue;
      if (enters && from) {
        trails_[player].doorstep = *from;
        trails_[player].doorstep_until = zone_.after(std::chrono::seconds(5));
      }
      on_crossing(player, area.name, placements_.object_of(index), enters);
      has_crossed = true;
    }
  }
  return has_crossed;
}

void Presence::on_crossing(Player& player, const std::string& area, Npc* object, bool enters) {
  if (enters) entered.raise(player, area);
  const Value name(memory::Text::make(zone_.arena, area).value_or(memory::Text()));
  raise(player, {.event = enters ? "enter" : "leave", .arguments = {&name, 1}}, object);
}

void Presence::raise(Player& player, Cue cue, Npc* third) {
  cue.player = player.id;
  for (Character* witness : std::array<Character*, 3>{third, &player, placements_.zone_object()}) {
    if (&player == departing_ || (witness != nullptr && witness == vanishing_)) {
      scheduler_.raise_at_once(witness, cue);
    } else if (Task* task = scheduler_.raise(witness, cue)) {
      task->hops = 1;
    }
  }
}

void add_presence_events(Blueprint& blueprint) {
  script::InstructionSet& set = blueprint.add_zone_system<Presence>();
  set.add_event({"spawn", "", false,
                 "The object appears, before its main fiber. A reload raises it only if it gives the object "
                 "another script."});
  set.add_event({"login", "", true, "A player enters the world. On the player's and the zone's scripts."});
  set.add_event({"logout", "", true, "A player leaves it, or the server stops. On the same."});
  set.add_event({"arrive", "", true, "A player comes into the zone, also after `login`. On the same."});
  set.add_event({"depart", "", true, "A player goes out of it, also before `logout`. On the same."});
  set.add_event({"enter", "area", true,
                 "A player comes into an area. On the area's, the player's and the zone's scripts."});
  set.add_event({"leave", "area", true, "A player goes out of one, also by leaving the zone. On the same."});
  set.add_event({"chat", "text", true,
                 "A player speaks. On the NPCs in their view, and on the player's and the zone's scripts."});
}

}  // namespace passerby::sim
