#pragma once

#include <deque>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>

#include "protocol/wire.hpp"
#include "sim/commits/committer.hpp"
#include "sim/realm/realm_output.hpp"

namespace passerby::sim {

/// The characters that zones have, by id and by name, and the way to their clients.
class Directory {
 public:
  struct Entry {
    CharacterId id{};
    std::string name;
    std::string name_key;
    AccountId account{};
    std::string zone;
    /// Nothing while their body finishes a fight alone.
    std::optional<ConnectionId> connection;
    std::set<std::string> ignored;
    /// Who asked them lately, into a party and into a guild.
    std::deque<CharacterId> party_inviters;
    std::deque<CharacterId> guild_inviters;
  };

  Directory(Committer& committer, RealmOutput& output) : committer_(committer), output_(output) {}

  /// Also for one who only changes zones.
  void enter(const records::Character& character, const std::string& zone, ConnectionId connection);
  void leave(CharacterId id);

  /// Each is null if they are not online.
  [[nodiscard]] Entry* find(CharacterId id);
  [[nodiscard]] Entry* find_by_name(std::string_view name);
  /// Throws `Refusal` if they are not.
  [[nodiscard]] Entry& require(std::string_view name);

  /// How many each zone has, for those that have any.
  [[nodiscard]] const std::map<std::string, std::size_t>& occupancy() const { return occupancy_; }

  /// Those who came online or went since it was last asked.
  std::set<CharacterId> take_comings_and_goings() { return std::exchange(came_or_went_, {}); }
  /// Their party or guild has changed.
  void mark_changed(CharacterId id) { changed_.insert(id); }
  std::set<CharacterId> take_changed() { return std::exchange(changed_, {}); }

  void tell(std::span<const Entry* const> listeners, const wire::ServerMessage& message);
  void tell(const Entry& listener, const wire::ServerMessage& message);
  void tell_once_stored(const Entry& listener, const wire::ServerMessage& message);

  /// Notes an invitation and passes it on, unless the inviter is ignored. Only the last few are remembered.
  void invite(const Entry& inviter, Entry& invited, std::deque<CharacterId> Entry::* inviters,
              const wire::Invitation& invitation);
  /// Uses an invitation up, and gives who made it. Throws `Refusal` if there is none.
  Entry& redeem(std::deque<CharacterId>& inviters, std::string_view name);
  void withdraw_invitations(CharacterId inviter, std::deque<CharacterId> Entry::* inviters);

 private:
  void vacate_seat(const Entry& entry);

  Committer& committer_;
  RealmOutput& output_;
  std::map<CharacterId, Entry> by_id_;
  std::map<std::string, CharacterId> by_name_;
  std::map<std::string, std::size_t> occupancy_;
  std::set<CharacterId> came_or_went_;
  std::set<CharacterId> changed_;
};

}  // namespace passerby::sim
