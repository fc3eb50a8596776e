#include "sim/scripting/builtin.hpp"
#include "sim/stats/threshold.hpp"

namespace passerby::sim {
namespace {

using world::StatId;

constexpr std::string_view base_prefix = "base_";

Value read(script::Host& host, ObjectId id, StatId stat, bool is_base) {
  auto& run = static_cast<Run&>(host);
  const world::ObjectHead& object = run.remains(id);
  const auto* character = as<Character>(&object);
  if (character == nullptr) throw Fault("this item has no '{}'", run.zone().content().stat(stat).key);
  const Stats& stats = run.systems.stats;
  return Value(is_base ? stats.base(*character, stat) : stats.value(*character, stat));
}

template <StatId Stat>
Value total(script::Host& host, ObjectId id) {
  return read(host, id, Stat, false);
}

template <StatId Stat>
Value base(script::Host& host, ObjectId id) {
  return read(host, id, Stat, true);
}

template <StatId Stat>
void set_base(script::Host& host, ObjectId id, const Value& value) {
  auto& run = static_cast<Run&>(host);
  run.set_stat(run.character(id), Stat, value.integer());
}

void set_speed(script::Host& host, ObjectId id, const Value& value) {
  if (value.integer() < 1 || value.integer() > world::Speed::most_percent)
    throw Fault("speed is a percentage from 1 to {}, and got {}", world::Speed::most_percent,
                value.integer());
  set_base<StatId::speed>(host, id, value);
}

/// The slot is right unless the script was assembled before a reload that moved it.
StatId stat_of(script::Host& host, const script::Field& field) {
  const Content& content = static_cast<Run&>(host).zone().content();
  if (field.slot < content.stats.size() && content.stats[field.slot].key == field.key)
    return StatId{field.slot};
  const std::optional<StatId> moved = content.find_stat(field.key);
  if (!moved) throw Fault("the game no longer has the stat '{}'", field.key);
  return *moved;
}

Value get_field(script::Host& host, ObjectId id, const script::Field& field) {
  return read(host, id, stat_of(host, field), field.name.size() > field.key.size());
}

void set_field(script::Host& host, ObjectId id, const script::Field& field, const Value& value) {
  auto& run = static_cast<Run&>(host);
  run.set_stat(run.character(id), stat_of(host, field), value.integer());
}

std::string check_condition(std::string_view text) {
  return Condition::parse(text)
             ? ""
             : R"(expected a condition such as "hp < 30%", "mana >= 10" or "xp >= next_level")";
}

}  // namespace

std::vector<script::Field> fields_of(const std::vector<world::StatDefinition>& stats) {
  std::vector<script::Field> fields;
  const auto count = static_cast<std::uint16_t>(stats.size());
  for (auto slot = std::uint16_t{world::engine_stats}; slot < count; ++slot) {
    const std::string& key = stats[slot].key;
    const bool has_base = stats[slot].type == world::StatDefinition::Type::attribute;
    const std::string of_base = has_base ? std::string(base_prefix) + key : "";
    fields.push_back({key, key, slot, of_base});
    if (has_base) fields.push_back({of_base, key, slot});
  }
  return fields;
}

void add_stat_properties(script::InstructionSet& set) {
  set.set_field_access({get_field, set_field});
  set.add_property({"hp", "Its health. It starts at `max_hp`, and a player's is saved.", total<StatId::hp>,
                    set_base<StatId::hp>});
  set.add_property({"speed",
                    "Its walking speed as a percentage of the game's, before equipment and statuses.",
                    base<StatId::speed>, set_speed});
  set.add_property({"max_hp", "Its health when it is whole.", total<StatId::max_hp>});
  set.add_property({"sight", "How many tiles far an NPC notices others.", total<StatId::sight>});
  set.add_property({"leash", "How many tiles from its home an NPC gives up a chase, or 0 for never.",
                    total<StatId::leash>});
  set.add_property({"base_max_hp", "`max_hp` before equipment, statuses and personality.",
                    base<StatId::max_hp>, set_base<StatId::max_hp>});
  set.add_property({"base_sight", "The same for `sight`.", base<StatId::sight>, set_base<StatId::sight>});
  set.add_property({"base_leash", "The same for `leash`.", base<StatId::leash>, set_base<StatId::leash>});
  set.add_event({Threshold::directive, "condition, label", false,
                 R"(A condition on one of its stats, such as "hp < 30%", has become true.)",
                 check_condition});
}

}  // namespace passerby::sim
