#include "sim/core/blueprint.hpp"
#include "sim/core/commits/player_saves.hpp"
#include "sim/core/scripting/scheduler.hpp"

namespace passerby::sim {
namespace {

constexpr std::string_view migrate_directive = ".migrate ";

/// Runs each `.migrate` handler once for each character who is older than it.
struct Migrations {
  Scheduler& scheduler;
  PlayerSaves& saves;

  void plug_into(Hooks& hooks) const { hooks.players.arrived.subscribe(this, &Migrations::catch_up); }

  void catch_up(Player& player, const records::Admit& order) const {
    if (!player.image || !(order.login() || order.is_new())) return;
    for (const script::Handler& handler : player.image->program().handlers) {
      if (!handler.event.starts_with(migrate_directive)) continue;
      const std::string name = handler.event.substr(migrate_directive.size());
      if (std::ranges::count(player.record->migrations(), name) > 0) continue;
      if (order.is_new()) {
        player.record->add_migrations(name);
      } else if (!run(player, handler, name)) {
        // A later one may count on it.
        return;
      }
    }
  }

  /// It is noted as a part of its first run, so one that faults is tried again at the next login.
  [[nodiscard]] bool run(Player& player, const script::Handler& handler, const std::string& name) const {
    Task* task = scheduler.create(&player, {handler.event}, Scheduler::Room::kept);
    if (task == nullptr) return false;
    const int before = player.record->migrations_size();
    scheduler.journal().on_commit([this, &player, &name] {
      player.record->add_migrations(name);
      saves.mark_unsaved(player);
    });
    scheduler.run(*task);
    return player.record->migrations_size() > before;
  }
};

}  // namespace

void add_migrations(Blueprint& blueprint) {
  blueprint.add_zone_system<Migrations>().add_event(
      {.name = ".migrate",
       .arguments = "name, label",
       .has_player = true,
       .summary = "A character logs in who is older than [this migration](renames.md#migrations), and has "
                  "not had it. On the "
                  "player's script, before `login`.",
       .shares_fiber = true});
}

}  // namespace passerby::sim
