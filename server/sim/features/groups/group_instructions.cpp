#include "sim/core/blueprint.hpp"
#include "sim/core/scripting/builtin.hpp"
#include "sim/features/groups/groups.hpp"

namespace passerby::sim {
namespace {

using namespace script::parameter;

Value party(Run& /*run*/, const Membership& of, std::string_view /*name*/) {
  return Value(static_cast<std::int64_t>(of.affiliation.party()));
}

Value party_size(Run& /*run*/, const Membership& of, std::string_view /*name*/) {
  return Value(std::int64_t{of.party.members_size()});
}

Value leads_party(Run& /*run*/, const Membership& of, std::string_view name) {
  return Value(std::int64_t{of.affiliation.party() != 0 && of.party.leader() == name});
}

Value guild(Run& run, const Membership& of, std::string_view /*name*/) {
  return Value(run.make_text(of.affiliation.guild_name()));
}

Value guild_id(Run& /*run*/, const Membership& of, std::string_view /*name*/) {
  return Value(static_cast<std::int64_t>(of.affiliation.guild()));
}

Value guild_rank(Run& run, const Membership& of, std::string_view /*name*/) {
  return Value(run.make_text(of.affiliation.guild_rank()));
}

struct GroupInstructions {
  Population& population;
  Groups& groups;

  template <Value (*Read)(Run&, const Membership&, std::string_view)>
  Value of_member(Run& run, world::ObjectHead& object) const {
    return Read(run, groups.membership_of(object), object.name.view());
  }

  Outcome party_here(Run& run, Call& call) const {
    const Player& player = run.player();
    const wire::Party& members = groups.membership_of(player).party;
    script::List list = run.make_list(1 + members.members_size());
    list.push(Value(player.id));
    for (const wire::Member& member : members.members()) {
      run.charge(1);
      const world::ObjectHead* other = population.player_names().find(std::string_view(member.name()));
      if (other != nullptr && other != &player) list.push(Value(other->id));
    }
    call.put(0, Value(std::move(list)));
    return Outcome::next();
  }
};

}  // namespace

void add_group_instructions(Blueprint& blueprint) {
  script::InstructionSet& set = blueprint.add_zone_system<GroupInstructions>();
  set.begin_topic("Parties and mail");
  set.add({.name = "party_here",
           .parameters = {output("list")},
           .needs_player = true,
           .summary = "Lists the player, and then the others of their party who are in this zone.",
           .example = "party_here l; length n, l; print n",
           .function = builtin<&GroupInstructions::party_here>});
  set.add_property(
      {"party", "The number of a player's party, or 0.", getter<&GroupInstructions::of_member<party>>});
  set.add_property({"party_size", "How many are in it, online or not, or 0.",
                    getter<&GroupInstructions::of_member<party_size>>});
  set.add_property(
      {"leads_party", "1 for its leader, or else 0.", getter<&GroupInstructions::of_member<leads_party>>});
  set.add_property(
      {"guild", R"(The name of a player's guild, or "".)", getter<&GroupInstructions::of_member<guild>>});
  set.add_property({"guild_id", "Its number, or 0. Unlike its name, no later guild can have it.",
                    getter<&GroupInstructions::of_member<guild_id>>});
  set.add_property(
      {"guild_rank", R"(Their rank in it, or "".)", getter<&GroupInstructions::of_member<guild_rank>>});
}

}  // namespace passerby::sim
