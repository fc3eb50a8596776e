#include "sim/inputs.hpp"

#include <array>

#include "protocol/framing.hpp"
#include "sim/combat/death.hpp"
#include "sim/items/bag_commands.hpp"
#include "sim/items/counters.hpp"
#include "sim/movement/obstacles.hpp"
#include "sim/notices/custom_messages.hpp"
#include "sim/notices/notices.hpp"
#include "sim/orders/zone_orders.hpp"
#include "sim/stats/standing_records.hpp"
#include "sim/systems.hpp"

namespace passerby::sim {
namespace {

using wire::ClientMessage;

void admit(Systems& systems, const records::Envelope& envelope) {
  Player* player = systems.travel.admit(envelope);
  if (player == nullptr) return;
  restore_standing(systems, *player);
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

void chat(Systems& systems, Player& player, const ClientMessage& command) {
  const wire::Say& say = command.chat();
  if (!say.channel().empty() || !say.to().empty()) return systems.society.say(player, command);
  systems.chat.say(player, say.text());
  systems.presence.on_chat(player, say.text());
}

void send_mail(Systems& systems, Player& player, const wire::SendMail& order) {
  systems.society.pace(player);
  systems.post.send(player, order);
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

void move(Systems& systems, Player& player, const wire::Move& order) {
  if (!player.is_current(order.epoch())) return;
  if (!systems.movement.walk_to(player, {order.x(), order.y()}))
    throw Refusal("unreachable", "no path leads to that tile");
  player.assault.chases = false;
}

void steer(Systems& systems, Player& player, const wire::Steer& order) {
  if (!player.is_current(order.epoch())) return;
  systems.movement.steer(player, {order.dx(), order.dy()});
  player.assault.chases = false;
}

bool is_open_to_the_dead(const ClientMessage& command) {
  return command.has_respawn() || command.has_chat() || command.has_look() || command.has_custom() ||
         command.has_answer() || command.has_farewell() || command.has_decline() || command.has_party() ||
         command.has_guild() || command.has_ignore();
}

void obey(Systems& systems, Player& player, const ClientMessage& command) {
  if (systems.population.marks_of(player).dead && !is_open_to_the_dead(command))
    throw Refusal("dead", "the dead cannot do that");
  if (systems.backlog.hold(player, command)) return;
  switch (command.body_case()) {
    case ClientMessage::kMove: move(systems, player, command.move()); break;
    case ClientMessage::kSteer: steer(systems, player, command.steer()); break;
    case ClientMessage::kChat: chat(systems, player, command); break;
    case ClientMessage::kCustom: receive_custom(systems, player, command.custom()); break;
    case ClientMessage::kTalk: systems.dialogue.talk(player, command.talk().target()); break;
    case ClientMessage::kAnswer: systems.dialogue.answer(player, command.answer()); break;
    case ClientMessage::kFarewell: systems.dialogue.break_off(player); break;
    case ClientMessage::kLook: player.wants_view = true; break;
    case ClientMessage::kAttack: systems.assaults.attack(player, command.attack()); break;
    case ClientMessage::kCast: systems.assaults.cast(player, command.cast()); break;
    case ClientMessage::kRespawn: respawn(systems, player); break;
    case ClientMessage::kParty:
    case ClientMessage::kGuild: systems.society.pass_on(player, command); break;
    case ClientMessage::kIgnore: systems.society.ignore(player, command); break;
    case ClientMessage::kMail: send_mail(systems, player, command.mail()); break;
    case ClientMessage::kTakeMail: systems.post.take(player, command.take_mail().letter()); break;
    case ClientMessage::kDeleteMail: systems.post.remove(player, command.delete_mail().letter()); break;
    case ClientMessage::kAbandonQuest: systems.quests.abandon(player, command.abandon_quest().quest()); break;
    case ClientMessage::kDrop: systems.items.drop(player, command.drop()); break;
    case ClientMessage::kPickup: systems.items.pick_up(player, command.pickup().target()); break;
    case ClientMessage::kUse: use_item(systems, player, command.use()); break;
    case ClientMessage::kEquip: equip(systems, player, command.equip()); break;
    case ClientMessage::kUnequip: unequip(systems, player, command.unequip().worn()); break;
    case ClientMessage::kBuy: buy(systems, player, command.buy()); break;
    case ClientMessage::kSell: sell(systems, player, command.sell()); break;
    case ClientMessage::kDeposit: deposit(systems, player, command.deposit()); break;
    case ClientMessage::kWithdraw: withdraw(systems, player, command.withdraw()); break;
    case ClientMessage::kTrade: systems.trades.invite(player, command.trade().target()); break;
    case ClientMessage::kOffer: systems.trades.offer(player, command.offer()); break;
    case ClientMessage::kLock: systems.trades.lock(player, command.lock().revision()); break;
    case ClientMessage::kConfirm: systems.trades.confirm(player, command.confirm().revision()); break;
    case ClientMessage::kDecline: systems.trades.decline(player); break;
    default: break;
  }
}

void obey_or_refuse(Systems& systems, Player& player, const ClientMessage& command) {
  // Whoever sent it is no longer playing them.
  if (player.lingers_until) return;
  try {
    obey(systems, player, command);
  } catch (const Refusal& refused) {
    systems.mail.send_error(player.mailbox, refused.code(), refused.what());
  }
}

/// The sender has just left through a portal. Their steps mean nothing now; of the rest they are told.
void turn_away(Systems& systems, ConnectionId sender, const ClientMessage& command) {
  if (command.has_move() || command.has_steer()) return;
  systems.zone.output.packets.add(sender, [](std::string& out) {
    wire::append_frame(out, wire::error("in_transit", "you are between zones; try again after the welcome"));
  });
}

}  // namespace

void apply_input(Systems& systems, const TickInput& input) {
  systems.commits.acknowledge(input.stored_commit());
  for (const records::Envelope& envelope : input.envelopes()) {
    if (systems.committer.accept(envelope, systems.zone.output.envelopes)) open_envelope(systems, envelope);
  }

  systems.backlog.release(
      [&](Player& player, const ClientMessage& command) { obey_or_refuse(systems, player, command); });
  for (const records::Command& command : input.commands()) {
    // Parsed on the stack, to keep the heap out of the tick.
    alignas(8) std::array<char, 512> block;
    google::protobuf::Arena arena(block.data(), block.size());
    auto& message = *google::protobuf::Arena::CreateMessage<ClientMessage>(&arena);
    if (!message.ParseFromString(command.message())) continue;

    const ConnectionId sender{command.connection()};
    if (Player* player = systems.population.player_on(sender)) {
      obey_or_refuse(systems, *player, message);
    } else {
      turn_away(systems, sender, message);
    }
  }
}

}  // namespace passerby::sim
