#include "sim/inputs.hpp"

#include "sim/commands.hpp"
#include "sim/movement/obstacles.hpp"
#include "sim/notices/notices.hpp"
#include "sim/orders/zone_orders.hpp"
#include "sim/stats/standing_records.hpp"
#include "sim/systems.hpp"

namespace passerby::sim {
namespace {

void admit(Systems& systems, const records::Envelope& envelope) {
  Player* player = systems.travel.admit(envelope);
  if (player == nullptr) return;
  restore_standing(systems, *player);
  systems.orphans.look_for(*player->record);
  systems.society.on_arrival(*player, envelope.admit().affiliation());
  systems.post.on_arrival(*player);
  systems.quests.show(*player);
  systems.nearby.forget();
  if (systems.zone.is_closed()) {
    systems.travel.send(*player, systems.zone.content().start);
  } else {
    free_if_stuck(systems, *player);
  }
  systems.presence.on_arrival(*player, envelope.admit().login());
  systems.stats.begin(*player);
}

void show_afresh(Systems& systems, Player& player) {
  systems.travel.welcome_again(player);
  systems.stats.note_change(player);
  systems.society.brief(player);
  systems.post.show(player);
  systems.quests.show(player);
}

void evict(Systems& systems, const records::Evict& order) {
  // If the player has just left through a portal, the realm is about to hear so.
  Player* player = systems.population.player_admitted_on(ConnectionId{order.connection()});
  if (player == nullptr) return;
  if (player->leaving || !systems.stats.is_fighting(*player)) return systems.travel.log_out(*player);
  systems.trades.break_off(*player);
  systems.dialogue.let_go(*player);
  if (order.character() != player->record->id()) return systems.travel.linger(*player);
  systems.travel.hand_over(*player, ConnectionId{order.successor()});
  show_afresh(systems, *player);
}

/// What was on the screen may have been missed in part, so conversations and trades end.
void refresh_players_of(Systems& systems, NodeId node) {
  systems.population.for_each_player([&](world::Row row) {
    Player& player = systems.population.player_at(row);
    if (records::epoch_of(raw(player.connection)) != raw(node)) return;
    systems.trades.break_off(player);
    systems.dialogue.let_go(player);
    show_afresh(systems, player);
  });
}

void open_envelope(Systems& systems, const records::Envelope& envelope) {
  switch (envelope.body_case()) {
    case records::Envelope::kAdmit: admit(systems, envelope); break;
    case records::Envelope::kEvict: evict(systems, envelope.evict()); break;
    case records::Envelope::kWorldValues: systems.variables.receive(envelope.world_values()); break;
    case records::Envelope::kSignal: systems.signals.receive(envelope.signal()); break;
    case records::Envelope::kAffiliation: systems.society.receive(envelope.affiliation()); break;
    case records::Envelope::kSpeech: systems.society.receive(envelope.speech()); break;
    case records::Envelope::kLetter: systems.post.receive(envelope.letter()); break;
    case records::Envelope::kInstanceAnswer: systems.visits.receive(envelope.instance_answer()); break;
    case records::Envelope::kOrder: carry_out_order(systems, envelope.order()); break;
    case records::Envelope::kRefresh: refresh_players_of(systems, NodeId{envelope.refresh()}); break;
    case records::Envelope::kVacate: systems.visits.vacate(envelope.sequence()); break;
    case records::Envelope::kAnnouncement:
      systems.audience.send_to_all(notice_message(envelope.announcement(), "world"));
      break;
    default: break;
  }
}

}  // namespace

void apply_input(Systems& systems, const TickInput& input) {
  systems.commits.acknowledge(input.stored_commit());
  systems.dispatcher.release();
  for (const records::Envelope& envelope : input.envelopes()) {
    if (systems.committer.accept(envelope, systems.zone.output.envelopes)) open_envelope(systems, envelope);
  }

  systems.transit.review();
  systems.orphans.report();
  apply_commands(systems, input);
}

}  // namespace passerby::sim
