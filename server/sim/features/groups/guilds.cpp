#include "sim/features/groups/guilds.hpp"

#include <algorithm>

#include "base/names.hpp"
#include "base/refusal.hpp"

namespace passerby::sim {
namespace {

int index_of(const records::Guild& guild, CharacterId character) {
  const auto& members = guild.members();
  const auto is_them = [&](const records::Guild::Member& each) { return each.character() == raw(character); };
  return static_cast<int>(std::find_if(members.begin(), members.end(), is_them) - members.begin());
}

[[noreturn]] void not_allowed() {
  throw Refusal("not_allowed", phrase("That takes a higher rank in the guild."));
}

}  // namespace

void Guilds::plug_into(RealmHooks& hooks) {
  const auto review = [this](CharacterId character) {
    if (const records::Guild* guild = cache_.guild_of(character)) cache_.review(*guild);
  };
  directory_.left.subscribe(review);
  hooks.starting.subscribe([this](const records::Recovery& stored) {
    for (const records::Guild& guild : stored.guilds()) adopt(guild);
  });
  hooks.loaded.subscribe([this](const records::Answer& answer) {
    if (answer.has_guild()) adopt(answer.guild());
  });
  hooks.committing.subscribe([this](Tick) { cache_.store_changes(); });
  hooks.reloaded.subscribe(this, &Guilds::on_reload);
  hooks.erasing.subscribe(this, &Guilds::forget);
  hooks.commanded.subscribe([this](Directory::Entry& player, const wire::ClientMessage& command) {
    if (command.has_guild()) obey(player, command.guild());
  });
}

void Guilds::adopt(const records::Guild& stored) {
  records::Guild* guild = cache_.adopt(stored);
  if (guild == nullptr) return;
  cache_.review(*guild);
  if (guild->lacks_leader()) {
    // A stand-in for the one who is gone.
    guild->set_lacks_leader(false);
    guild->add_members();
    auto& members = *guild->mutable_members();
    std::rotate(members.pointer_begin(), members.pointer_end() - 1, members.pointer_end());
    remove(*guild, 0);
  }
  for (const CharacterId character : erased_) {
    if (cache_.guild_of(character) == guild) remove(*guild, index_of(*guild, character));
  }
}

void Guilds::obey(Directory::Entry& player, const wire::GuildOrder& order) {
  constexpr std::size_t most_held_orders = 256;
  if (const auto founder = founders_.find(player.id); founder != founders_.end()) {
    if (founder->second.size() == most_held_orders)
      throw Refusal("unavailable", phrase("The guild is busy. Try again."));
    return founder->second.push_back(order);
  }
  switch (order.order_case()) {
    case wire::GuildOrder::kCreate: return ask_to_create(player, order.create());
    case wire::GuildOrder::kInvite: {
      Directory::Entry& guest = directory_.require(order.invite());
      return invitations_.add(player, guest, check_room(player, guest).name());
    }
    case wire::GuildOrder::kDecline: return invitations_.decline(player, order.decline());
    case wire::GuildOrder::kAccept: {
      const Directory::Entry& host = invitations_.redeem(player.id, order.accept());
      add(check_room(host, player), player);
      announce(player, {"joined", player.name, host.name, require(player.id).name()});
      break;
    }
    case wire::GuildOrder::kLeave:
      announce(player, {"left", player.name, "", require(player.id).name()});
      remove(require(player.id), index_of(require(player.id), player.id));
      break;
    case wire::GuildOrder::kKick: {
      records::Guild& guild = require_right(player.id, &GuildRank::may_kick);
      const int index = subordinate(guild, player.id, order.kick());
      announce(player, {"kicked", player.name, guild.members(index).name(), guild.name()});
      remove(guild, index);
      break;
    }
    case wire::GuildOrder::kPromote: {
      records::Guild& guild = require_right(player.id, &GuildRank::may_promote);
      const int index = subordinate(guild, player.id, order.promote());
      promote(guild, player.id, index);
      announce_rank(player, "promoted", index);
      break;
    }
    case wire::GuildOrder::kDemote: {
      records::Guild& guild = require_right(player.id, &GuildRank::may_promote);
      const int index = subordinate(guild, player.id, order.demote());
      set_rank(guild, index, std::min(rank_of(guild, index) + 1, content_->guild_ranks.size() - 1));
      announce_rank(player, "demoted", index);
      break;
    }
    case wire::GuildOrder::kHandOver:
      hand_over(player.id, order.hand_over());
      announce_rank(player, "handed_over", 0);
      break;
    case wire::GuildOrder::kShow: break;
    default: throw Refusal("bad_message", "the message holds no order that this server knows");
  }
  show(player);
}

void Guilds::describe(CharacterId character, records::Affiliation& affiliation) const {
  if (!has(character)) return;
  const records::Guild& guild = *cache_.guild_of(character);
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
  if (has(character)) return remove(require(character), index_of(require(character), character));
  // The store takes them out of a guild that is not here.
  erased_.insert(character);
  store_.after_all([this, character] { erased_.erase(character); });
}

void Guilds::on_reload(const Content& old) {
  if (std::ranges::equal(old.guild_ranks, content_->guild_ranks, {}, &GuildRank::name, &GuildRank::name))
    return;
  for (const auto& [character, guild] : cache_.memberships()) changed.raise(character);
}

records::Guild& Guilds::require(CharacterId character) {
  records::Guild* guild = cache_.guild_of(character);
  if (guild == nullptr) throw Refusal("no_guild", phrase("You are in no guild."));
  return *guild;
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
  throw Refusal("not_member", phrase("Nobody of that name is in the guild."));
}

void Guilds::ask_to_create(const Directory::Entry& founder, const std::string& name) {
  check_name(name);
  if (has(founder.id)) throw Refusal("already_member", phrase("Nobody can be in two guilds."));
  founders_[founder.id];
  records::Query query;
  query.set_guild_name(name);
  store_.ask(std::move(query), [this, id = founder.id, name](const records::Answer& answer, Task*) {
    on_name_checked(id, name, answer);
  });
}

void Guilds::on_name_checked(CharacterId founder, const std::string& name, const records::Answer& answer) {
  const auto held = founders_.extract(founder);
  Directory::Entry* player = directory_.find(founder);
  if (player == nullptr) return;
  const auto attempt = [&](const auto& work) {
    try {
      work();
    } catch (const Refusal& refusal) {
      directory_.refuse(*player, refusal);
    }
  };
  attempt([&] { create(*player, name, answer); });
  for (const wire::GuildOrder& order : held.mapped()) attempt([&] { obey(*player, order); });
}

void Guilds::create(const Directory::Entry& founder, const std::string& name,
                    const records::Answer& is_taken) {
  if (!is_taken.has_number())
    throw Refusal("unavailable", phrase("The name could not be checked. Try again."));
  if (is_taken.number() != 0 || cache_.has_name_like(name))
    throw Refusal("name_taken", phrase("Another guild has that name, or one too like it."));
  records::Guild guild;
  guild.set_id(committer_.new_id());
  guild.set_name(name);
  add(*cache_.adopt(guild), founder);
  announce(founder, {"founded", founder.name, "", name});
  show(founder);
}

records::Guild& Guilds::check_room(const Directory::Entry& host, const Directory::Entry& guest) {
  records::Guild& guild = require_right(host.id, &GuildRank::may_invite);
  if (has(guest.id)) throw Refusal("already_member", phrase("Nobody can be in two guilds."));
  if (std::cmp_greater_equal(guild.members_size(), content_->rules.most_in_guild))
    throw Refusal("no_room", phrase("The guild is full."));
  return guild;
}

void Guilds::add(records::Guild& guild, const Directory::Entry& newcomer) {
  Member& member = *guild.add_members();
  member.set_character(raw(newcomer.id));
  member.set_name(newcomer.name);
  cache_.note_joining(newcomer.id, guild);
  set_rank(guild, guild.members_size() - 1, content_->guild_ranks.size() - 1);
}

void Guilds::remove(records::Guild& guild, int index) {
  const CharacterId character{guild.members(index).character()};
  cache_.note_leaving(character);
  invitations_.withdraw_all_by(character);
  changed.raise(character);
  if (index == 0 && guild.members_size() > 1) {
    // The longest-serving of the highest rank takes over.
    index = 1;
    for (int other = 2; other < guild.members_size(); ++other)
      index = rank_of(guild, other) < rank_of(guild, index) ? other : index;
    guild.mutable_members()->SwapElements(0, index);
    changed.raise(CharacterId{guild.members(0).character()});
  }
  guild.mutable_members()->DeleteSubrange(index, 1);
  cache_.note_change(guild);
}

void Guilds::promote(records::Guild& guild, CharacterId by, int index) {
  const std::size_t rank = rank_of(guild, index) - 1;
  if (rank <= rank_of(guild, index_of(guild, by)))
    throw Refusal("not_allowed", phrase("You can promote others only to a rank below your own."));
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
  cache_.note_change(guild);
}

void Guilds::announce(const Directory::Entry& player, const GroupNews& news) {
  directory_.tell_once_stored(directory_.online_among(members_with(player.id)), news.of("guild"));
}

void Guilds::announce_rank(const Directory::Entry& player, const char* event, int index) {
  const records::Guild& guild = require(player.id);
  announce(player, {event, player.name, guild.members(index).name(),
                    content_->guild_ranks[rank_of(guild, index)].name});
}

void Guilds::show(const Directory::Entry& player) {
  wire::ServerMessage message;
  wire::Roster& shown = *message.mutable_roster();
  if (has(player.id)) {
    const records::Guild& guild = require(player.id);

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
