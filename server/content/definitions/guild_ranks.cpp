#include "content/definitions/definitions.hpp"
#include "content/definitions/fields.hpp"
#include "content/definitions/table.hpp"

namespace passerby::content {

void load_guild_ranks(const std::string& path, Loading& loading) {
  std::vector<sim::GuildRank> ranks;
  Location where;
  load_table(path, "rank", loading, [&](const JsonNode& entry, const auto& read_fields) {
    sim::GuildRank& rank = ranks.emplace_back(sim::GuildRank{entry.key()});
    where = entry.key_location();
    read_fields([&](const JsonNode& field) {
      if (field.key() == "invite") {
        rank.may_invite = truth_in(field);
      } else if (field.key() == "kick") {
        rank.may_kick = truth_in(field);
      } else if (field.key() == "promote") {
        rank.may_promote = truth_in(field);
      } else {
        field.unknown_key({"invite", "kick", "promote"});
      }
    });
  });
  if (ranks.size() == 1) loading.diagnostics.error(where, "a guild needs a rank below its leader's");
  if (ranks.size() > 1) loading.content.guild_ranks = std::move(ranks);
}

}  // namespace passerby::content
