#include "sim/features/groups/guilds.hpp"

#include <algorithm>

#include "base/names.hpp"
#include "base/refusal.hpp"

namespace passerby::sim {
namespace {

std::string key_of(const records::Guild& guild) {
  return "guild/" + std::to_string(guild.id());
}

int index_of(const records::Guild& guild, CharacterId character) {
  const auto& members = guild.members();
  const auto is_them = [&](const records::Guild::Member& each) { return each.character() == raw(character); };
  return static_cast<int>(std::find_if(members.begin(), members.end(), is_them) - members.begin());
}

[[noreturn]] void not_allowed() {
  throw Refusal("not_allowed", "that takes a higher rank in the guild");
}

}  // namespace

void Guilds::plug_into(RealmHooks& hooks) {
  hooks.starting.subscribe(this, &Guilds::recover);
  hooks.reloaded.subscribe(this, &Guilds::on_reload);
  hooks.erasing.subscribe(this, &Guilds::forget);
  hooks.commanded.subscribe([this](Directory::Entry& player, const wire::ClientMessage& command) {
    if (command.has_guild()) obey(player, command.guild());
  });
}

void Guilds::recover(const records::Recovery& stored) {
  for (const records::Entry& entry : stored.entries()) {
    if (!entry.has_guild()) continue;
    records::Guild& guild = guilds_[name_key(entry.guild().name())] = entry.guild();
    for (const Member& member : guild.members()) guild_of_[CharacterId{member.character()}] = &guild;
    for (const std::string& skeleton : name_skeletons(guild.name())) skeletons_.insert(skeleton);
  }
}

void Guilds::obey(Directory::Entry& player, const wire::GuildOrder& order) {
  switch (order.order_case()) {
    case wire::GuildOrder::kCreate: create(player, order.create()); break;
    case wire::GuildOrder::kInvite: {
      Directory::Entry& guest = directory_.require(order.invite());
      wire::Invitation invitation;
      invitation.set_kind("guild");
      invitation.set_guild(check_room(player, guest).name());
      return invitations_.add(player, guest, invitation);
    }
    case wire::GuildOrder::kAccept:
      add(check_room(invitations_.redeem(player.id, order.accept()), player), player);
      break;
    case wire::GuildOrder::kLeave: remove(require(player.id), index_of(require(player.id), player.id)); break;
    case wire::GuildOrder::kKick: {
      records::Guild& guild = require_right(player.id, &GuildRank::may_kick);
      remove(guild, subordinate(guild, player.id, order.kick()));
      break;
    }
    case wire::GuildOrder::kPromote: {
      records::Guild& guild = require_right(player.id, &GuildRank::may_promote);
      promote(guild, player.id, subordinate(guild, player.id, order.promote()));
      break;
    }
    case wire::GuildOrder::kDemote: {
      records::Guild& guild = require_right(player.id, &GuildRank::may_promote);
      const int index = subordinate(guild, player.id, order.demote());
      set_rank(guild, index, std::min(rank_of(guild, index) + 1, content_->guild_ranks.size() - 1));
      break;
    }
    case wire::GuildOrder::kHandOver: hand_over(player.id, order.hand_over()); break;
    case wire::GuildOrder::kShow: break;
    default: throw Refusal("bad_message", "the message holds no order that this server knows");
  }
  show(player);
}

void Guilds::describe(CharacterId character, records::Affiliation& affiliation) const {
  const auto found = guild_of_.find(character);
  if (found == guild_of_.end()) return;
  const records::Guild& guild = *found->second;
  affiliation.set_guild(guild.id());
  affiliation.set_guild_name(guild.name());
  affiliation.set_guild_rank(content_->guild_ranks[rank_of(guild, index_of(guild, character))].name);
}

std::vector<CharacterId> Guilds::members_with(CharacterId character) {
  std::vector<CharacterId> ids;
  for (const Member& member : require(character).members()) ids.push_back(CharacterId{member.character()});
  return ids;
}

void Guilds::forget(CharacterId character) {
  if (guild_of_.contains(character)) remove(require(character), index_of(require(character), character));
}

void Guilds::on_reload(const Content& old) {
  if (std::ranges::equal(old.guild_ranks, content_->guild_ranks, {}, &GuildRank::name, &GuildRank::name))
    return;
  for (const auto& [character, guild] : guild_of_) changed.raise(character);
}

records::Guild& Guilds::require(CharacterId character) {
  const auto found = guild_of_.find(character);
  if (found == guild_of_.end()) throw Refusal("no_guild", "that takes a guild");
  return *found->second;
}

std::size_t Guilds::rank_of(const records::Guild& guild, int index) const {
  const std::vector<GuildRank>& ranks = content_->guild_ranks;
  if (index == 0) return 0;
  return static_cast<std::size_t>(
      std::ranges::find(ranks.begin() + 1, ranks.end() - 1, guild.members(index).rank(), &GuildRank::name) -
      ranks.begin());
}

records::Guild& Guilds::require_right(CharacterId character, bool GuildRank::* right) {
  records::Guild& guild = require(character);
  const std::size_t rank = rank_of(guild, index_of(guild, character));
  if (rank > 0 && !(content_->guild_ranks[rank].*right)) not_allowed();
  return guild;
}

int Guilds::subordinate(const records::Guild& guild, CharacterId of, std::string_view name) const {
  const std::string key = name_key(name);
  for (int index = 0; index < guild.members_size(); ++index) {
    if (name_key(guild.members(index).name()) != key) continue;
    if (rank_of(guild, index) <= rank_of(guild, index_of(guild, of))) not_allowed();
    return index;
  }
  throw Refusal("not_member", "nobody of that name is in the guild");
}

void Guilds::create(const Directory::Entry& founder, const std::string& name) {
  check_name(name);
  if (guild_of_.contains(founder.id)) throw Refusal("already_member", "one can be in only one guild");
  const auto skeletons = name_skeletons(name);
  if (guilds_.contains(name_key(name)) ||
      std::ranges::any_of(skeletons, [this](const std::string& each) { return skeletons_.contains(each); }))
    throw Refusal("name_taken", "another guild has that name, or one too like it");
  skeletons_.insert(skeletons.begin(), skeletons.end());
  records::Guild& guild = guilds_[name_key(name)];
  guild.set_id(committer_.new_id());
  guild.set_name(name);
  add(guild, founder);
}

records::Guild& Guilds::check_room(const Directory::Entry& host, const Directory::Entry& guest) {
  records::Guild& guild = require_right(host.id, &GuildRank::may_invite);
  if (guild_of_.contains(guest.id)) throw Refusal("already_member", "one can be in only one guild");
  if (std::cmp_greater_equal(guild.members_size(), content_->rules.most_in_guild))
    throw Refusal("no_room", "the guild is full");
  return guild;
}

void Guilds::add(records::Guild& guild, const Directory::Entry& newcomer) {
  Member& member = *guild.add_members();
  member.set_character(raw(newcomer.id));
  member.set_name(newcomer.name);
  guild_of_[newcomer.id] = &guild;
  set_rank(guild, guild.members_size() - 1, content_->guild_ranks.size() - 1);
}

void Guilds::remove(records::Guild& guild, int index) {
  const CharacterId character{guild.members(index).character()};
  guild_of_.erase(character);
  invitations_.withdraw_all_by(character);
  changed.raise(character);
  if (guild.members_size() == 1) {
    committer_.erase(key_of(guild));
    for (const std::string& skeleton : name_skeletons(guild.name()))
      skeletons_.erase(skeletons_.find(skeleton));
    guilds_.erase(name_key(guild.name()));
    return;
  }
  if (index == 0) {
    // The longest-serving of the highest rank takes over.
    index = 1;
    for (int other = 2; other < guild.members_size(); ++other)
      index = rank_of(guild, other) < rank_of(guild, index) ? other : index;
    guild.mutable_members()->SwapElements(0, index);
    changed.raise(CharacterId{guild.members(0).character()});
  }
  guild.mutable_members()->DeleteSubrange(index, 1);
  store(guild);
}

void Guilds::promote(records::Guild& guild, CharacterId by, int index) {
  const std::size_t rank = rank_of(guild, index) - 1;
  if (rank <= rank_of(guild, index_of(guild, by)))
    throw Refusal("not_allowed", "one can promote only to a rank below one's own");
  set_rank(guild, index, rank);
}

void Guilds::hand_over(CharacterId leader, std::string_view name) {
  records::Guild& guild = require(leader);
  if (index_of(guild, leader) != 0) not_allowed();
  const int index = subordinate(guild, leader, name);
  guild.mutable_members()->SwapElements(0, index);
  changed.raise(CharacterId{guild.members(0).character()});
  set_rank(guild, index, 1);
}

void Guilds::set_rank(records::Guild& guild, int index, std::size_t rank) {
  guild.mutable_members(index)->set_rank(content_->guild_ranks[rank].name);
  changed.raise(CharacterId{guild.members(index).character()});
  store(guild);
}

void Guilds::store(const records::Guild& guild) {
  records::Entry entry;
  entry.set_key(key_of(guild));
  *entry.mutable_guild() = guild;
  committer_.put(entry);
}

void Guilds::show(const Directory::Entry& player) {
  wire::ServerMessage message;
  wire::Roster& shown = *message.mutable_roster();
  if (const auto found = guild_of_.find(player.id); found != guild_of_.end()) {
    const records::Guild& guild = *found->second;

    for (int index = 0; index < guild.members_size(); ++index) {
      const CharacterId id{guild.members(index).character()};
      wire::Member& member = *shown.add_members();
      member.set_name(guild.members(index).name());
      member.set_online(directory_.find(id) != nullptr);
      member.set_rank(content_->guild_ranks[rank_of(guild, index)].name);
    }
  }
  directory_.tell_once_stored(player, message);
}

}  // namespace passerby::sim
