#include "sim/core/players/commands.hpp"

#include <google/protobuf/arena.h>
#include "sim/core/interest/notice.hpp"

namespace passerby::sim {

Commands::Commands(ZoneContext& zone, Hooks& hooks, const Population& population, SendBuffer& send_buffer,
                   Transit& transit)
    : zone_(zone),
      table_(hooks.commands),
      population_(population),
      send_buffer_(send_buffer),
      transit_(transit) {
  hooks.commands.add(wire::ClientMessage::kLook, Activity::idle, Affects::sender,
                     [](const Command& command) { command.player.wants_view = true; });
}

void Commands::receive(const records::Command& command) {
  const ConnectionId sender{command.connection()};
  Player* player = population_.player_on(sender);
  if (command.has_caught_up()) {
    if (player != nullptr) player->view_fill.on_caught_up();
    return;
  }
  // Parsed on the stack, to keep the heap out of the tick.
  alignas(8) std::array<char, 512> block;
  google::protobuf::Arena arena(block.data(), block.size());
  auto& message = *google::protobuf::Arena::CreateMessage<wire::ClientMessage>(&arena);
  if (!message.ParseFromString(command.message())) return;
  player != nullptr ? obey({*player, message, command.is_muted()}) : obey_in_transit(sender, message);
}

void Commands::obey(const Command& command) try {
  // Whoever sent it is no longer playing them.
  if (command.player.lingers_until) return;
  const CommandTable::Entry& entry = entry_for(command.message);
  table_.checking.raise(command.player, entry.activity);
  if (entry.affects == Affects::others) command.player.allowances.require_output(zone_);
  bool is_held = false;
  table_.holding.raise(command, is_held);
  if (is_held) return;
  entry.obey(command);
  table_.obeyed.raise(command);
} catch (const Refusal& refused) {
  send_buffer_.refuse(command.player, refused);
}

const CommandTable::Entry& Commands::entry_for(const wire::ClientMessage& message) const {
  const auto found = table_.entries.find(message.body_case());
  if (found == table_.entries.end())
    throw Refusal("bad_message", "this server is built without that command");
  return found->second;
}

/// The sender has left through a portal, so their steps mean nothing.
void Commands::obey_in_transit(ConnectionId sender, wire::ClientMessage& message) try {
  const CommandTable::Entry& entry = entry_for(message);
  if (entry.activity == Activity::set_course) return;
  Traveller* traveller = entry.obey_in_transit ? transit_.on(sender) : nullptr;
  if (traveller == nullptr) throw in_transit();
  table_.checking_in_transit.raise(message);
  if (entry.affects == Affects::others) traveller->allowances.require_output(zone_);
  entry.obey_in_transit(*traveller, message);
} catch (const Refusal& refused) {
  const Traveller* traveller = transit_.on(sender);
  const Language language =
      zone_.content().translations->nearest_to(traveller == nullptr ? "" : traveller->record.language());
  zone_.output.packets.add_message(sender, refusal_message(refused, zone_.content(), language));
}

}  // namespace passerby::sim
