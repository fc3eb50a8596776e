#include "sim/commands.hpp"

#include <array>

#include "protocol/messages.hpp"
#include "sim/chat/players_text.hpp"
#include "sim/combat/death.hpp"
#include "sim/conditions/conditions.hpp"
#include "sim/items/bag_commands.hpp"
#include "sim/items/counters.hpp"
#include "sim/notices/custom_messages.hpp"
#include "sim/systems.hpp"

namespace passerby::sim {
namespace {

using wire::ClientMessage;

/// False if it goes by way of the realm.
bool say(Systems& systems, const Speaker& speaker, const ClientMessage& command) {
  const bool is_local = command.chat().channel().empty() && command.chat().to().empty();
  is_local ? systems.chat.say(speaker, command.chat().text()) : systems.society.say(speaker, command);
  return is_local;
}

void chat(Systems& systems, Player& player, const ClientMessage& command) {
  if (say(systems, {*player.record, player.allowances, player.id, systems.population.position_of(player)},
          command))
    systems.presence.on_chat(player, command.chat().text());
}

void send_mail(Systems& systems, Player& player, const ClientMessage& command) {
  player.allowances.take_request(systems.zone, command.ByteSizeLong());
  systems.post.send(player, command.mail());
}

void trade(Systems& systems, Player& player, const ClientMessage& command) {
  constexpr std::size_t bytes_of_an_invitation = 24;
  const std::size_t sent_before = player.mailbox.bytes;
  switch (command.body_case()) {
    case ClientMessage::kTrade: systems.trades.invite(player, command.trade().target()); break;
    case ClientMessage::kOffer: systems.trades.offer(player, command.offer()); break;
    case ClientMessage::kLock: systems.trades.lock(player, command.lock().revision()); break;
    case ClientMessage::kConfirm: systems.trades.confirm(player, command.confirm().revision()); break;
    case ClientMessage::kDecline: systems.trades.decline(player); break;
    default: break;
  }
  // The partner is sent as much.
  player.allowances.charge_output(systems.zone,
                                  std::max(player.mailbox.bytes - sent_before, bytes_of_an_invitation));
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

void check_permission(const Systems& systems, const Player& player, const ClientMessage& command,
                      bool is_muted) {
  if (const Impairment* impairment =
          forbids(activity_of(command), player, systems.population.marks_of(player)))
    throw Refusal(impairment->code, impairment->message);
  if (is_muted && publishes_text(player, command))
    throw Refusal("muted", "you cannot do that while you are muted");
  if (reaches_others(command)) player.allowances.require_output(systems.zone);
}

void obey(Systems& systems, Player& player, const ClientMessage& command, bool is_muted) {
  check_permission(systems, player, command, is_muted);
  if (systems.backlog.hold(player, command)) return;
  switch (command.body_case()) {
    case ClientMessage::kMove: move(systems, player, command.move()); break;
    case ClientMessage::kSteer: steer(systems, player, command.steer()); break;
    case ClientMessage::kChat: chat(systems, player, command); break;
    case ClientMessage::kCustom: receive_custom(systems, player, command.custom(), is_muted); break;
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
    case ClientMessage::kMail: send_mail(systems, player, command); break;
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
    case ClientMessage::kTrade:
    case ClientMessage::kOffer:
    case ClientMessage::kLock:
    case ClientMessage::kConfirm:
    case ClientMessage::kDecline: trade(systems, player, command); break;
    default: break;
  }
}

void obey_or_refuse(Systems& systems, Player& player, const ClientMessage& command, bool is_muted) {
  // Whoever sent it is no longer playing them.
  if (player.lingers_until) return;
  try {
    obey(systems, player, command, is_muted);
  } catch (const Refusal& refused) {
    systems.mail.send_error(player.mailbox, refused.code(), refused.what());
  }
}

/// The sender has left through a portal. They can chat, their steps mean nothing, and of the rest they are
/// told.
void obey_in_transit(Systems& systems, ConnectionId sender, const ClientMessage& command) try {
  if (activity_of(command) == Activity::set_course) return;
  Traveller* traveller = command.has_chat() ? systems.transit.on(sender) : nullptr;
  if (traveller == nullptr) throw Refusal("in_transit", "you are between zones; try again after the welcome");
  traveller->allowances.require_output(systems.zone);
  say(systems, {traveller->record, traveller->allowances, traveller->id, traveller->position}, command);
} catch (const Refusal& refused) {
  systems.zone.output.packets.add_message(sender, wire::error(refused.code(), refused.what()));
}

}  // namespace

void apply_commands(Systems& systems, const TickInput& input) {
  // Those that wait for a cooldown have no text.
  systems.backlog.release(
      [&](Player& player, const ClientMessage& command) { obey_or_refuse(systems, player, command, false); });

  for (const records::Command& command : input.commands()) {
    const ConnectionId sender{command.connection()};
    Player* player = systems.population.player_on(sender);
    if (command.has_caught_up()) {
      if (player != nullptr) player->view_fill.on_caught_up();
      continue;
    }
    // Parsed on the stack, to keep the heap out of the tick.
    alignas(8) std::array<char, 512> block;
    google::protobuf::Arena arena(block.data(), block.size());
    auto& message = *google::protobuf::Arena::CreateMessage<ClientMessage>(&arena);
    if (!message.ParseFromString(command.message())) continue;
    make_text_plain(message);
    player != nullptr ? obey_or_refuse(systems, *player, message, command.is_muted())
                      : obey_in_transit(systems, sender, message);
  }
}

}  // namespace passerby::sim
