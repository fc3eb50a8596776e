#include "sim/core/blueprint.hpp"
#include "sim/core/scripting/builtin.hpp"
#include "sim/features/stats/stats.hpp"

namespace passerby::sim {
namespace {

using world::StatId;

std::string check_condition(std::string_view text) {
  return Condition::parse(text)
             ? ""
             : R"(expected a condition such as "hp < 30%", "mana >= 10" or "xp >= next_level")";
}

struct StatProperties {
  ZoneContext& zone;
  Population& population;
  Stats& stats;

  Value read(const world::ObjectHead& object, StatId stat, bool is_base) const {
    const auto* character = as<Character>(&object);
    if (character == nullptr) throw Fault("this item has no '{}'", zone.content().stat(stat).key);
    return Value(is_base ? stats.base(*character, stat) : stats.value(*character, stat));
  }

  template <StatId Stat>
  Value total(Run& /*run*/, world::ObjectHead& object) const {
    return read(object, Stat, false);
  }

  template <StatId Stat>
  Value base(Run& /*run*/, world::ObjectHead& object) const {
    return read(object, Stat, true);
  }

  template <StatId Stat>
  void set_base(Run& run, world::ObjectHead& object, const Value& value) const {
    stats.put(run, run.character(object.id), Stat, value.integer());
  }

  void set_speed(Run& run, world::ObjectHead& object, const Value& value) const {
    if (value.integer() < 1 || value.integer() > world::Speed::most_percent)
      throw Fault("speed is a percentage from 1 to {}, and got {}", world::Speed::most_percent,
                  value.integer());
    stats.put(run, run.character(object.id), StatId::speed, value.integer());
  }

  /// The slot is right unless the script was assembled before a reload that moved it.
  StatId stat_of(const script::Field& field) const {
    const Content& content = zone.content();
    if (field.slot < content.stats.size() && content.stats[field.slot].key == field.key)
      return StatId{field.slot};
    const std::optional<StatId> moved = content.find_stat(field.key);
    if (!moved) throw Fault("the game no longer has the stat '{}'", field.key);
    return *moved;
  }

  Value get_field(Run& run, ObjectId id, const script::Field& field) const {
    return read(run.remains(id), stat_of(field), field.name.size() > field.key.size());
  }

  void set_field(Run& run, ObjectId id, const script::Field& field, const Value& value) const {
    stats.put(run, run.character(id), stat_of(field), value.integer());
  }

  Value team(Run& /*run*/, world::ObjectHead& object) const {
    return Value(stats.of(with_property<Character>(object, "team")).team);
  }

  void set_team(Run& run, world::ObjectHead& object, const Value& value) const {
    auto& character = with_property<Character>(object, "team");
    memory::Text& name = stats.of(character).team;
    run.weigh(Run::heavy / 8);
    run.journal().assign(name, run.as_name(value));
    std::vector<world::Marks>& marks = population.columns().marks;
    run.journal().on_undo(
        [&marks, row = object.row, had = bool{marks[object.row].has_team}] { marks[row].has_team = had; });
    marks[object.row].has_team = !name.view().empty();
    stats.settle_after(run.journal(), character);
  }

  Value dead(Run& /*run*/, world::ObjectHead& object) const {
    return Value(std::int64_t{population.marks_of(object).dead});
  }

  Value fighting(Run& /*run*/, world::ObjectHead& object) const {
    return Value(std::int64_t{stats.is_fighting(with_property<Character>(object, "fighting"))});
  }
};

}  // namespace

void add_stat_properties(Blueprint& blueprint) {
  script::InstructionSet& set = blueprint.add_zone_system<StatProperties>();
  set.set_field_access({builtin<&StatProperties::get_field>, builtin<&StatProperties::set_field>});
  set.add_property({"hp", "Its health. It starts at `max_hp`, and a player's is saved.",
                    getter<&StatProperties::total<StatId::hp>>,
                    setter<&StatProperties::set_base<StatId::hp>>});
  set.add_property({"speed",
                    "Its walking speed as a percentage of the game's, before equipment and statuses.",
                    getter<&StatProperties::base<StatId::speed>>, setter<&StatProperties::set_speed>});
  set.add_property(
      {"max_hp", "Its health when it is whole.", getter<&StatProperties::total<StatId::max_hp>>});
  set.add_property(
      {"sight", "How many tiles far an NPC notices others.", getter<&StatProperties::total<StatId::sight>>});
  set.add_property({"leash", "How many tiles from its home an NPC gives up a chase, or 0 for never.",
                    getter<&StatProperties::total<StatId::leash>>});
  set.add_property({"base_max_hp", "`max_hp` before equipment, statuses and personality.",
                    getter<&StatProperties::base<StatId::max_hp>>,
                    setter<&StatProperties::set_base<StatId::max_hp>>});
  set.add_property({"base_sight", "The same for `sight`.", getter<&StatProperties::base<StatId::sight>>,
                    setter<&StatProperties::set_base<StatId::sight>>});
  set.add_property({"base_leash", "The same for `leash`.", getter<&StatProperties::base<StatId::leash>>,
                    setter<&StatProperties::set_base<StatId::leash>>});
  set.add_property(
      {"team",
       R"(The side that it is on. With "", it cannot be fought. A player's is "players" again in each zone.)",
       getter<&StatProperties::team>, setter<&StatProperties::set_team>});
  set.add_property({"dead", "1 if it has been killed, or else 0.", getter<&StatProperties::dead>});
  set.add_property({"fighting", "1 if it is in a fight, or else 0.", getter<&StatProperties::fighting>});
  set.add_event({Threshold::directive, "condition, label", false,
                 R"(A condition on one of its stats, such as "hp < 30%", has become true.)",
                 check_condition});
}

}  // namespace passerby::sim
