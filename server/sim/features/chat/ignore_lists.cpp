#include <fmt/format.h>

#include "base/names.hpp"
#include "sim/core/blueprint.hpp"
#include "sim/core/commits/player_saves.hpp"
#include "sim/core/realm/roster.hpp"
#include "sim/features/groups/groups.hpp"

namespace passerby::sim {
namespace {

/// A player's list is in their record. The realm has a copy, for whispers and invitations.
struct IgnoreLists {
  static constexpr int most_ignored = 200;

  SendBuffer& send_buffer;
  PlayerSaves& saves;
  Groups& groups;

  void plug_into(Hooks& hooks) const {
    const auto brief = [this](Player& player, const auto&...) {
      if (!player.record->ignored().empty()) show(player);
    };
    hooks.players.arrived.subscribe(brief);
    hooks.players.welcomed_again.subscribe(brief);
    hooks.commands.add(wire::ClientMessage::kIgnore, Activity::idle, Affects::sender,
                       [this](const Command& command) { edit(command.player, command.message); });
  }

  void edit(Player& player, const wire::ClientMessage& command) const {
    const wire::Ignore& order = command.ignore();
    check_name(order.name());
    const std::string key = name_key(order.name());
    auto& ignored = *player.record->mutable_ignored();
    if (!order.stop() && key == name_key(player.name.view()))
      throw Refusal("bad_name", phrase("That is your own name."));
    if (!order.stop() && !records::ignores(*player.record, key) && ignored.size() == most_ignored)
      throw Refusal("no_room", phrase("You can ignore {most} players at most.", {most_ignored}));
    groups.pass_on(player, command);

    ignored.erase(std::remove(ignored.begin(), ignored.end(), key), ignored.end());
    if (!order.stop()) *ignored.Add() = key;
    saves.mark_unsaved(player);
    show(player);
  }

  void show(Player& player) const {
    wire::ServerMessage message;
    *message.mutable_ignored()->mutable_names() = player.record->ignored();
    send_buffer.send(player.send_queue, message);
  }
};

struct RealmsIgnoreLists {
  Roster& roster;

  void plug_into(RealmHooks& hooks) const {
    hooks.commanded.subscribe([this](Directory::Entry& player, const wire::ClientMessage& command) {
      if (!command.has_ignore()) return;
      player.ignored.erase(name_key(command.ignore().name()));
      if (!command.ignore().stop()) player.ignored.insert(name_key(command.ignore().name()));
      roster.store_seat_of(player.account);
    });
  }
};

}  // namespace

void add_ignore_lists(Blueprint& blueprint) {
  blueprint.add_zone_system<IgnoreLists>();
  blueprint.add_realm_system<RealmsIgnoreLists>();
}

}  // namespace passerby::sim
