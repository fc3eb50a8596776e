#include "sim/scripting/builtin.hpp"

namespace passerby::sim {
namespace {

using namespace script::parameter;

/// Anything but a player has no ties.
template <Value (*Read)(Run&, const Ties&, std::string_view)>
Value of_ties(script::Host& host, ObjectId id) {
  auto& run = static_cast<Run&>(host);
  const world::ObjectHead& object = run.remains(id);
  const Player* player = as<Player>(&object);
  static const Ties none;
  return Read(run, player != nullptr && player->ties ? *player->ties : none, object.name.view());
}

Value party(Run& /*run*/, const Ties& ties, std::string_view /*name*/) {
  return Value(static_cast<std::int64_t>(ties.affiliation.party()));
}

Value party_size(Run& /*run*/, const Ties& ties, std::string_view /*name*/) {
  return Value(std::int64_t{ties.party.members_size()});
}

Value leads_party(Run& /*run*/, const Ties& ties, std::string_view name) {
  return Value(std::int64_t{ties.affiliation.party() != 0 && ties.party.leader() == name});
}

Value guild(Run& run, const Ties& ties, std::string_view /*name*/) {
  return Value(run.make_text(ties.affiliation.guild_name()));
}

Value guild_id(Run& /*run*/, const Ties& ties, std::string_view /*name*/) {
  return Value(static_cast<std::int64_t>(ties.affiliation.guild()));
}

Value guild_rank(Run& run, const Ties& ties, std::string_view /*name*/) {
  return Value(run.make_text(ties.affiliation.guild_rank()));
}

Outcome party_here(Run& run, Call& call) {
  const Player& player = run.player();
  const Population& population = run.systems.population;
  const wire::Party& members = player.ties ? player.ties->party : wire::Party::default_instance();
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

}  // namespace

void add_society_instructions(script::InstructionSet& set) {
  set.begin_topic("Parties and mail");
  set.add({.name = "party_here",
           .parameters = {output("list")},
           .needs_player = true,
           .summary = "Lists the player, and then the others of their party who are in this zone.",
           .example = "party_here l; length n, l; print n",
           .function = builtin<party_here>});
  set.add_property({"party", "The number of a player's party, or 0.", of_ties<party>});
  set.add_property({"party_size", "How many are in it, online or not, or 0.", of_ties<party_size>});
  set.add_property({"leads_party", "1 for its leader, or else 0.", of_ties<leads_party>});
  set.add_property({"guild", R"(The name of a player's guild, or "".)", of_ties<guild>});
  set.add_property(
      {"guild_id", "Its number, or 0. Unlike its name, no later guild can have it.", of_ties<guild_id>});
  set.add_property({"guild_rank", R"(Their rank in it, or "".)", of_ties<guild_rank>});
}

}  // namespace passerby::sim
