#include "sim/features/groups/guild_cache.hpp"

#include "base/names.hpp"

namespace passerby::sim {
namespace {

std::array<std::string, 3> looks_of(const std::string& name) {
  const auto [as_written, in_lower_case] = name_skeletons(name);
  return {' ' + name_key(name), as_written, in_lower_case};
}

}  // namespace

records::Guild* GuildCache::adopt(const records::Guild& stored) {
  const auto [entry, is_new] = residents_.try_emplace(stored.id(), Resident{stored});
  if (!is_new) return nullptr;
  records::Guild& guild = entry->second.guild;
  for (const records::Guild::Member& member : guild.members())
    guild_of_[CharacterId{member.character()}] = &guild;
  for (std::string& look : looks_of(guild.name())) looks_.emplace(std::move(look), &guild);
  return &guild;
}

records::Guild* GuildCache::guild_of(CharacterId character) const {
  const auto found = guild_of_.find(character);
  return found == guild_of_.end() ? nullptr : found->second;
}

bool GuildCache::has_name_like(const std::string& name) const {
  return std::ranges::any_of(looks_of(name), [this](const std::string& look) {
    const auto [first, last] = looks_.equal_range(look);
    return std::any_of(first, last, [](const auto& each) { return !each.second->members().empty(); });
  });
}

void GuildCache::note_change(const records::Guild& guild) {
  changed_.insert(guild.id());
  review(guild);
}

void GuildCache::review(const records::Guild& guild) {
  const std::uint64_t review = ++residents_.at(guild.id()).reviews;
  if (!is_deserted(guild)) return;
  store_.after_all([this, id = guild.id(), review] {
    const auto found = residents_.find(id);
    if (found != residents_.end() && found->second.reviews == review && is_deserted(found->second.guild))
      evict(id);
  });
}

void GuildCache::store_changes() {
  for (const std::uint64_t id : std::exchange(changed_, {}))
    *committer_.next().add_guilds() = residents_.at(id).guild;
}

bool GuildCache::is_deserted(const records::Guild& guild) const {
  return std::ranges::none_of(guild.members(), [this](const records::Guild::Member& each) {
    return directory_.find(CharacterId{each.character()}) != nullptr;
  });
}

void GuildCache::evict(std::uint64_t id) {
  const records::Guild& guild = residents_.at(id).guild;
  for (const records::Guild::Member& member : guild.members())
    guild_of_.erase(CharacterId{member.character()});
  for (const std::string& look : looks_of(guild.name())) {
    const auto [first, last] = looks_.equal_range(look);
    looks_.erase(std::find_if(first, last, [&](const auto& each) { return each.second == &guild; }));
  }
  residents_.erase(id);
}

}  // namespace passerby::sim
