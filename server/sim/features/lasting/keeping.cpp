#include "sim/core/blueprint.hpp"
#include "sim/core/players/travel.hpp"
#include "sim/core/state.hpp"
#include "sim/features/lasting/npc_records.hpp"

#include "sim/core/checkpoint/archive.hpp"

namespace passerby::sim {
namespace {

/// The NPCs that a zone stores, such as a home's furniture. What a run has changed of one is in the same
/// commit as the rest of that run. What changes by itself, like its place on a walk, is stored now and then.
class Keeping {
 public:
  Keeping(ZoneContext& zone, const Population& population, Committer& committer, const Travel& travel,
          Stats& stats, Spawner& spawner, NpcRecords& records)
      : zone_(zone),
        population_(population),
        committer_(committer),
        travel_(travel),
        stats_(stats),
        spawner_(spawner),
        records_(records) {}

  void plug_into(Hooks& hooks) {
    hooks.starting.subscribe([this](const records::Recovery& stored) {
      for (const records::Entry& entry : stored.entries()) {
        if (entry.has_kept()) absent_.push_back(entry.kept());
      }
      bring_back_the_absent();
    });
    hooks.reload.done.subscribe([this](const Replaced&) { bring_back_the_absent(); });
    hooks.phases.clock.subscribe([this](const TickInput& input) { is_closing_ = input.closing(); });
    hooks.phases.review.subscribe(this, &Keeping::note_changes);
    hooks.phases.committing.subscribe(this, &Keeping::store_changes);
    stats_.settled.subscribe([](Character& character) { character.has_run = true; });
    records_.lost.subscribe([this](const Npc& npc, const records::Npc& record) {
      if (kept_.erase(npc.id) > 0) committer_.erase(key_of(record));
    });
    records_.orphaned.subscribe([this](const Npc& npc, const records::Npc&) {
      if (auto gone = kept_.extract(npc.id)) absent_.push_back(std::move(gone.mapped().stored));
    });
    records_.adopted.subscribe([this](const Npc& npc) {
      if (const auto gone = kept_.extract(npc.id)) committer_.erase(key_of(gone.mapped().stored));
    });
  }

  Outcome keep(Run& run, Call& call) {
    constexpr std::size_t most_kept = 1000;
    Npc* npc = as<Npc>(&run.object(call.object(0)));
    if (npc != nullptr && npc->master == ObjectId::none && kept_.contains(npc->id)) return Outcome::next();
    if (npc == nullptr || spawner_.origin_of(*npc).placement || spawner_.origin_of(*npc).spawn_area ||
        npc->master != ObjectId::none)
      throw Fault("only an NPC that a script has made can be kept, and no companion");
    if (!zone_.has_lasting_state())
      return Outcome::fail("nothing outlasts an instance, or a further public copy");
    if (kept_.size() + absent_.size() >= most_kept) return Outcome::fail("a zone keeps 1,000 NPCs at most");
    run.weigh(10 * Run::heavy);
    kept_[npc->id].is_due = true;
    run.journal().on_undo([this, id = npc->id] { kept_.erase(id); });
    run.journal().on_commit([this, npc] { records_.enrol(*npc); });
    return Outcome::next();
  }

  [[nodiscard]] auto state() const { return std::tie(kept_, absent_, next_round_); }
  void checkpoint(Archive& archive) { archive(state(), is_closing_); }

 private:
  struct Kept {
    records::Npc stored;
    /// All of it is to be stored, whatever has changed.
    bool is_due = false;
  };

  static std::string key_of(const records::Npc& record) {
    return records::kept_key_prefix + std::to_string(record.serial());
  }

  /// Without what changes by itself.
  static std::string essence_of(records::Npc record) {
    record.clear_place();
    record.clear_facing();
    record.clear_hp();
    for (records::Timer& timer : *record.mutable_timers()) timer.clear_left_ms();
    for (records::Countdown& status : *record.mutable_statuses()) {
      status.clear_left_ms();
      status.clear_next_pulse_ms();
    }
    return canonical_bytes(record);
  }

  [[nodiscard]] Npc& npc_with(ObjectId id) const { return static_cast<Npc&>(*population_.find_remains(id)); }

  void bring_back_the_absent() {
    if (zone_.is_closed()) return;
    std::erase_if(absent_, [this](const records::Npc& record) {
      // One that a smaller map has no place for waits for a larger.
      const bool is_on_the_map = zone_.terrain().area().contains(zone_.tile_of(position_of(record.place())));
      Npc* npc = is_on_the_map ? records_.restore(record, position_of(record.place())) : nullptr;
      if (npc == nullptr) return false;
      spawner_.origin_of(*npc).home = zone_.tile_of(position_of(record.home()));
      kept_[npc->id] = {record};
      return true;
    });
  }

  /// Other scripts can change it too, and the marks of that last only for this tick.
  void note_changes() {
    for (auto& [id, kept] : kept_) {
      const world::Marks marks = population_.marks_of(npc_with(id));
      kept.is_due |= marks.teleported || marks.hidden != kept.stored.hidden();
      npc_with(id).has_run |= marks.restyled;
    }
  }

  void store_changes() {
    constexpr std::chrono::seconds between_rounds{8};
    const bool is_a_round = zone_.now >= next_round_ || is_closing_ || travel_.order_to_vacate();
    if (is_a_round && !kept_.empty()) next_round_ = zone_.after(between_rounds);
    for (auto& [id, kept] : kept_) {
      Npc& npc = npc_with(id);
      const bool stores_any_change = std::exchange(kept.is_due, false) || is_a_round;
      if (!std::exchange(npc.has_run, false) && !stores_any_change) continue;
      records::Entry entry;
      records::Npc& record = *entry.mutable_kept() = records_.record_of(npc);
      *record.mutable_place() = to_record({"", population_.position_of(npc)});
      *record.mutable_home() = to_record({"", zone_.centre_of(spawner_.origin_of(npc).home)});
      if (stores_any_change ? canonical_bytes(record) == canonical_bytes(kept.stored)
                            : essence_of(record) == essence_of(kept.stored))
        continue;
      kept.stored = record;
      entry.set_key(key_of(record));
      committer_.put(entry);
    }
  }

  ZoneContext& zone_;
  const Population& population_;
  Committer& committer_;
  const Travel& travel_;
  Stats& stats_;
  Spawner& spawner_;
  NpcRecords& records_;

  std::map<ObjectId, Kept> kept_;
  /// Those that are stored, and that the game or the zone has no place for just now.
  std::vector<records::Npc> absent_;
  Tick next_round_;
  bool is_closing_ = false;
};

}  // namespace

void add_lasting(Blueprint& blueprint) {
  blueprint.add_zone_system<NpcRecords>();
  script::InstructionSet& set = blueprint.add_zone_system<Keeping>();
  set.begin_topic("NPCs");
  set.add({.name = "keep",
           .parameters = {script::parameter::reference()},
           .can_fail = true,
           .summary = "Has this map or home [store an NPC](homes.md#what-a-home-keeps) that a script has "
                      "made, until it is killed or despawned.",
           .example = R"(spawn ref, "Chair"; keep ref)",
           .function = builtin<&Keeping::keep>});
  set.add_event({"reappear", "", false,
                 "In place of `spawn`: a companion or a kept NPC is back, with its `self.` variables."});
}

}  // namespace passerby::sim
