#include <map>

#include "sim/core/blueprint.hpp"
#include "sim/core/players/travel.hpp"
#include "sim/features/combat/deaths.hpp"
#include "sim/features/lasting/npc_records.hpp"
#include "sim/features/minds/threats.hpp"

namespace passerby::sim {
namespace {

using namespace script::parameter;

/// NPCs that belong to a player. They are a part of the character's record, so they go wherever that goes.
/// While one is in the world it is taken out of the player's own copy, which keeps only those that cannot be.
class Companions {
 public:
  Companions(ZoneContext& zone, Population& population, Scheduler& scheduler, PlayerSaves& saves,
             Travel& travel, Stats& stats, Spawner& spawner, Deaths& deaths, Threats& threats,
             NpcRecords& records)
      : zone_(zone),
        population_(population),
        scheduler_(scheduler),
        saves_(saves),
        travel_(travel),
        stats_(stats),
        spawner_(spawner),
        deaths_(deaths),
        threats_(threats),
        records_(records) {}

  void plug_into(Hooks& hooks) {
    hooks.players.arrived.subscribe([this](Player& player, const records::Admit&) { bring_back(player); });
    hooks.reload.done.subscribe([this](const Replaced&) {
      population_.for_each_player([this](world::Row row) { bring_back(population_.player_at(row)); });
    });
    hooks.players.left.subscribe(this, &Companions::take_along);
    hooks.players.saving.subscribe([this](Player& player, records::Character& record) {
      for (const Npc* each : of(player)) *record.add_companions() = records_.record_of(*each);
    });
    hooks.players.drifting.subscribe(
        [this](const Player& player, bool& has_drifted) { has_drifted |= masters_.contains(player.id); });
    hooks.phases.review.subscribe(this, &Companions::follow_masters);
    hooks.describing.subscribe([](const world::ObjectHead& object, wire::Entity& entity) {
      const Npc* npc = as<Npc>(&object);
      npc != nullptr && npc->master != ObjectId::none
          ? entity.set_master(world::HandleTable::short_id(npc->master))
          : entity.clear_master();
    });
    deaths_.struck.subscribe(this, &Companions::on_blow);
    records_.lost.subscribe([this](const Npc& npc, const records::Npc&) {
      if (Player* master = strike_off(npc)) saves_.mark_unsaved(*master);
    });
    records_.orphaned.subscribe([this](const Npc& npc, const records::Npc& record) {
      if (Player* master = strike_off(npc)) *master->record->add_companions() = record;
    });
  }

  Outcome adopt(Run& run, Call& call) {
    constexpr std::size_t most_companions = 16;
    Npc& npc = npc_named(run, call);
    Player& player = run.player();
    if (npc.master == player.id) return Outcome::next();
    if (npc.master != ObjectId::none) return Outcome::fail("it is another's companion");
    if (of(player).size() + static_cast<std::size_t>(player.record->companions_size()) >= most_companions)
      return Outcome::fail("a player has 16 companions at most");
    run.journal().on_commit([this, &npc] {
      records_.enrol(npc);
      if (npc.master != ObjectId::none) records_.adopted.raise(npc);
    });
    change_hands(run, npc, player, player.id, stats_.of(player).team);
    return Outcome::next();
  }

  Outcome disown(Run& run, Call& call) {
    Npc& npc = npc_named(run, call);
    auto* master = as<Player>(population_.find(npc.master));
    if (master == nullptr) return Outcome::fail("it is nobody's companion");
    change_hands(run, npc, *master, ObjectId::none,
                 run.make_text(npc.breed != nullptr ? npc.breed->team : ""));
    return Outcome::next();
  }

  Outcome list_companions(Run& run, Call& call) const {
    const std::vector<Npc*> all = of(run.player());
    script::List list = run.make_list(all.size());
    for (const Npc* each : all) list.push(Value(each->id));
    call.put(0, Value(std::move(list)));
    return Outcome::next();
  }

  Value master(Run& /*run*/, world::ObjectHead& object) const {
    const Npc* npc = as<Npc>(&object);
    return npc != nullptr && population_.find(npc->master) != nullptr ? Value(npc->master) : Value();
  }

  [[nodiscard]] auto state() const { return std::tie(masters_); }

 private:
  static Npc& npc_named(const Run& run, const Call& call) {
    Npc* npc = as<Npc>(&run.object(call.size() > 0 ? call.object(0) : run.self_id()));
    if (npc == nullptr || npc->role != Role::npc) throw Fault("only an NPC can be a companion");
    return *npc;
  }

  /// Those that are in the world, oldest first.
  [[nodiscard]] std::vector<Npc*> of(const Character& master) const {
    std::vector<Npc*> here;
    const auto found = masters_.find(master.id);
    if (found == masters_.end()) return here;
    for (const ObjectId id : found->second) {
      if (Npc* npc = as<Npc>(population_.find(id))) here.push_back(npc);
    }
    return here;
  }

  void set_list(ObjectId master, std::vector<ObjectId> companions) {
    companions.empty() ? void(masters_.erase(master)) : void(masters_[master] = std::move(companions));
  }

  /// To that player, or with no `master` from them.
  void change_hands(Run& run, Npc& npc, Player& player, ObjectId master, memory::Text team) {
    run.weigh(10 * Run::heavy);
    std::vector<ObjectId> list = masters_[player.id];
    run.journal().on_undo([this, id = player.id, list] { set_list(id, list); });
    master == ObjectId::none ? void(std::erase(list, npc.id)) : list.push_back(npc.id);
    set_list(player.id, std::move(list));
    run.journal().assign(npc.master, master);
    run.journal().assign(stats_.of(npc).team, std::move(team));
    stats_.settle_after(run.journal(), npc);
    run.journal().on_commit([this, &npc, &player] {
      population_.restyle(npc);
      saves_.mark_unsaved(player);
    });
  }

  /// Gives whose it was.
  Player* strike_off(const Npc& npc) {
    const auto found = masters_.find(npc.master);
    if (found == masters_.end()) return nullptr;
    std::erase(found->second, npc.id);
    if (found->second.empty()) masters_.erase(found);
    return as<Player>(population_.find(npc.master));
  }

  /// Each has another side, as far as the walls allow.
  [[nodiscard]] Vec spot_beside(const Player& master, std::size_t index) const {
    constexpr std::array<Tile, 8> sides{
        {{-1, 0}, {1, 0}, {0, 1}, {0, -1}, {-1, 1}, {1, 1}, {-1, -1}, {1, -1}}};
    const Tile here = zone_.tile_of(population_.position_of(master));
    for (std::size_t turn = 0; turn < sides.size(); ++turn) {
      const Tile side = sides[(index + turn) % sides.size()];
      if (const Tile there = zone_.terrain().tiling().beside(here, side);
          zone_.terrain().is_walkable(here, there))
        return zone_.centre_of(there);
    }
    return zone_.centre_of(here);
  }

  void bring_back(Player& player) {
    if (zone_.is_closed()) return;
    auto& absent = *player.record->mutable_companions();
    const auto comes_back = [&](const records::Npc& record) {
      const Npc* npc = records_.restore(record, spot_beside(player, of(player).size()), &player);
      if (npc != nullptr) masters_[player.id].push_back(npc->id);
      return npc != nullptr;
    };
    absent.erase(std::remove_if(absent.begin(), absent.end(), comes_back), absent.end());
  }

  void take_along(Player& player) {
    for (Npc* each : of(player)) {
      *player.record->add_companions() = records_.record_of(*each);
      records_.put_away(*each);
    }
    masters_.erase(player.id);
  }

  /// A companion is leashed to its master, and wanders around them.
  void follow_masters() {
    for (const auto& [id, companions] : masters_) {
      const auto& master = static_cast<const Player&>(*population_.find(id));
      for (std::size_t index = 0; index < companions.size(); ++index) {
        Npc* npc = as<Npc>(population_.find(companions[index]));
        if (npc == nullptr) continue;
        spawner_.origin_of(*npc).home = zone_.tile_of(population_.position_of(master));
        if (population_.marks_of(master).teleported) travel_.teleport(*npc, spot_beside(master, index));
      }
    }
  }

  void on_blow(Character& victim, Character& attacker, std::int64_t /*amount*/) {
    if (masters_.empty()) return;
    // So that the master is among those who took part.
    if (const Character& principal = population_.principal_of(attacker);
        &principal != &attacker && victim.kind == world::Kind::npc)
      threats_.add(static_cast<Npc&>(victim), principal.id, 1);
    for (const auto& [master, foe] : {std::pair(&victim, &attacker), std::pair(&attacker, &victim)}) {
      const std::array arguments{Value(foe->id), Value(master->id)};
      for (Npc* each : of(*master)) {
        if (!stats_.is_fighting(*each))
          scheduler_.raise_next_tick(
              each, {"help", foe->kind == world::Kind::player ? foe->id : ObjectId::none, arguments}, 1);
      }
    }
  }

  ZoneContext& zone_;
  Population& population_;
  Scheduler& scheduler_;
  PlayerSaves& saves_;
  Travel& travel_;
  Stats& stats_;
  Spawner& spawner_;
  Deaths& deaths_;
  Threats& threats_;
  NpcRecords& records_;

  /// For the players who have any here.
  std::map<ObjectId, std::vector<ObjectId>> masters_;
};

}  // namespace

void add_companions(Blueprint& blueprint) {
  script::InstructionSet& set = blueprint.add_zone_system<Companions>();
  set.begin_topic("Companions");
  set.add({.name = "adopt",
           .parameters = {optional(reference())},
           .can_fail = true,
           .needs_player = true,
           .summary = "Makes an NPC, by default this one, the player's [companion](companions.md).",
           .example = R"(spawn_kind ref, "wolf"; adopt ref; print ref.team)",
           .function = builtin<&Companions::adopt>});
  set.add({.name = "disown",
           .parameters = {optional(reference())},
           .can_fail = true,
           .summary = "It stays here as an ordinary NPC, of its kind's team.",
           .example = R"(spawn_kind ref, "wolf"; adopt ref; disown ref; print ref.master)",
           .function = builtin<&Companions::disown>});
  set.add({.name = "list_companions",
           .parameters = {output("list")},
           .needs_player = true,
           .summary = "Lists the player's, oldest first.",
           .example = "adopt; list_companions l; length n, l; print n",
           .function = builtin<&Companions::list_companions>});
  set.add_property({.name = "master",
                    .summary = "The player whose companion it is, or 0.",
                    .get = getter<&Companions::master>,
                    .gives_objects = true});
}

}  // namespace passerby::sim
