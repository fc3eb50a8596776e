#include <algorithm>
#include <set>

#include "base/names.hpp"
#include "store/sql/tables.hpp"

namespace passerby::store::sql {
namespace {

std::set<std::uint64_t> members_of(const records::Guild& guild) {
  std::set<std::uint64_t> ids;
  for (const records::Guild::Member& member : guild.members()) ids.insert(member.character());
  return ids;
}

}  // namespace

std::optional<records::Guild> read_guild_of(Database& database, CharacterId member) {
  const Query row = database.query(
      "SELECT record FROM guilds WHERE id = (SELECT guild FROM guild_members WHERE member = ?)", member);
  return row->step() ? std::optional(parsed<records::Guild>(row, 0)) : std::nullopt;
}

bool is_guild_name_taken(Database& database, const std::string& name) {
  const auto [as_written, in_lower_case] = name_skeletons(name);
  return database
      .query(
          "SELECT 1 FROM guilds WHERE name_key = ?1 OR skeleton IN (?2, ?3) OR lower_skeleton IN (?2, ?3) "
          "LIMIT 1",
          name_key(name), as_written, in_lower_case)
      ->step();
}

void write_guild(Database& database, const records::Guild& guild) {
  std::set<std::uint64_t> before;
  if (const Query row = database.query("SELECT record FROM guilds WHERE id = ?", guild.id()); row->step())
    before = members_of(parsed<records::Guild>(row, 0));
  for (const std::uint64_t member : members_of(guild)) {
    if (before.erase(member) == 0)
      database.run("INSERT INTO guild_members VALUES (?1, ?2) ON CONFLICT (member) DO UPDATE SET guild = ?2",
                   member, guild.id());
  }
  for (const std::uint64_t member : before)
    database.run("DELETE FROM guild_members WHERE member = ? AND guild = ?", member, guild.id());

  if (guild.members().empty()) return database.run("DELETE FROM guilds WHERE id = ?", guild.id());
  const auto [as_written, in_lower_case] = name_skeletons(guild.name());
  database.run(
      "INSERT INTO guilds VALUES (?1, ?2, ?3, ?4, ?5) "
      "ON CONFLICT (id) DO UPDATE SET skeleton = ?3, lower_skeleton = ?4, record = ?5",
      guild.id(), name_key(guild.name()), as_written, in_lower_case, Blob{guild.SerializeAsString()});
}

void remove_from_guild(Database& database, CharacterId character) {
  std::optional<records::Guild> guild = read_guild_of(database, character);
  if (!guild) return;
  auto& members = *guild->mutable_members();
  const auto member = std::ranges::find(members, raw(character), &records::Guild::Member::character);
  if (member == members.begin()) guild->set_lacks_leader(true);
  if (member != members.end()) members.erase(member);
  write_guild(database, *guild);
}

}  // namespace passerby::store::sql
