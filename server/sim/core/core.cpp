#include "sim/core/core.hpp"

#include "sim/core/commits/order_outcome.hpp"
#include "sim/core/interest/notice.hpp"

namespace passerby::sim {

void add_basic_instructions(script::InstructionSet& set);
void add_finding_instructions(Blueprint& blueprint);
void add_nearby_instructions(Blueprint& blueprint);
void add_signal_instructions(Blueprint& blueprint);
void add_timer_instructions(Blueprint& blueprint);
void add_stored_timers(Blueprint& blueprint);
void add_sleep_instructions(Blueprint& blueprint);
void add_properties(Blueprint& blueprint);

void add_core_instructions(Blueprint& blueprint) {
  add_basic_instructions(blueprint.language());
  add_finding_instructions(blueprint);
  add_nearby_instructions(blueprint);
  add_signal_instructions(blueprint);
  add_timer_instructions(blueprint);
  add_stored_timers(blueprint);
  add_sleep_instructions(blueprint);
  add_properties(blueprint);
}

Core::Core(const Blueprint& features, ContentRef content, std::string host, records::Furnish copy,
           memory::Pool& pool, Seed seed, Tick start, Committer& its_committer)
    : zone(std::move(content), std::move(host), std::move(copy), pool, seed, start),
      committer(its_committer),
      language(features.language()) {
  systems.offer(zone, committer, population, nearby, send_buffer, audience, scheduler, binder, signals,
                timers, requests, store, inquiries, dispatcher, saves, transit, travel, commands, orphans,
                sleep);
  hooks.planning_sleep.subscribe(&faults, &FaultLog::limit);
  hooks.planning_sleep.subscribe([this](Tick& due) {
    if (!inquiries.is_idle()) due = zone.now;
  });
  features.build(systems, hooks);
  population.open();
}

void Core::checkpoint(Archive& archive) {
  archive.use(zone.arena);
  archive(zone, binder, population, overflow, faults, scheduler, signals, timers, requests, store, inquiries,
          dispatcher, saves, transit, travel, interest, orphans, sleep, systems);
}

void Core::apply(const TickInput& input) {
  saves.acknowledge(input.stored_commit());
  if (input.has_new_epoch()) committer.begin_epoch(input.new_epoch());
  dispatcher.release();
  for (const records::Envelope& envelope : input.envelopes()) {
    if (committer.accept(envelope, zone.output.envelopes)) open(envelope);
  }
  for (const records::Answer& answer : input.answers()) requests.answer(answer);
  if (input.has_new_epoch()) inquiries.give_up_calls();
  transit.review();
  orphans.report();
  hooks.phases.held_commands.raise();
  for (const records::Command& command : input.commands()) commands.receive(command);
}

void Core::open(const records::Envelope& envelope) {
  switch (envelope.body_case()) {
    case records::Envelope::kAdmit:
      if (const Player* player = travel.admit(envelope)) orphans.look_for(*player->record);
      return;
    case records::Envelope::kEvict: return travel.evict(envelope.evict());
    case records::Envelope::kRefresh: return travel.refresh_players_of(NodeId{envelope.refresh()});
    case records::Envelope::kVacate: return travel.vacate(envelope.sequence());
    case records::Envelope::kSignal: return signals.receive(envelope.signal());
    case records::Envelope::kOrder: return carry_out(envelope.order());
    case records::Envelope::kAnnouncement:
      return audience.send_to_all(notice_message(envelope.announcement(), "world"), {envelope.gloss()});
    default: return hooks.envelopes[envelope.body_case()].raise(envelope);
  }
}

void Core::carry_out(const records::Order& order) try {
  if (order.has_call()) return hooks.called.raise(order);
  Player* player = population.player_of(CharacterId{order.character()});
  if (player == nullptr || player->retired || player->leaving) return miss_order(committer, order);
  if (!order.has_teleport()) return hooks.ordered.raise(*player, order);
  travel.send(*player, Destination{{order.teleport().zone()}, position_of(order.teleport())});
  answer_order(committer, order, "they are on their way");
} catch (const Refusal& refusal) {
  refuse_order(committer, order, refusal);
}

bool Core::reload(ContentRef content) {
  const std::uint64_t refusals = zone.refusals;
  sleep.stir();
  hooks.reload.beginning.raise();
  const ContentRef old_content = zone.shared_content();
  const std::shared_ptr<const ZoneMap> old_map = zone.replace_content(std::move(content));
  const Replaced old{*old_content, *old_map};

  faults.on_reload();
  orphans.on_reload();
  binder.on_reload();
  nearby.on_reload();
  interest.on_reload();
  for (world::ObjectHead* object : population.columns().object) {
    if (Npc* npc = as<Npc>(object)) rebind(*npc);
  }
  population.for_each_player([&](world::Row row) { travel.update(population.player_at(row)); });
  hooks.reload.rebinding.raise(old);
  population.for_each_player([&](world::Row row) { orphans.look_for(*population.player_at(row).record); });
  orphans.report();

  hooks.reload.adapting.raise(old);
  population.for_each_player([&](world::Row row) {
    Player& player = population.player_at(row);
    binder.reattach(player, zone.content().player_behaviour);
    if (zone.is_closed()) travel.evacuate(player);
  });
  hooks.reload.done.raise(old);

  if (zone.refusals == refusals) return true;
  zone.output.log.push_back(
      {LogLine::Kind::warning,
       std::string("some objects wait for the reload, and it will be tried again: ") + zone.last_refusal});
  return false;
}

/// It goes if its kind has.
void Core::rebind(Npc& npc) {
  if (npc.personality != nullptr) npc.personality = zone.content().find_personality(npc.personality->name);
  if (npc.breed == nullptr) return;
  npc.breed = find_in(zone.content().npc_kinds, npc.breed->key);
  if (npc.breed == nullptr && !npc.retired) population.retire(npc);
}

}  // namespace passerby::sim
