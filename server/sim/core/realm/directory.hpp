#pragma once

#include <deque>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "base/refusal.hpp"
#include "protocol/wire.hpp"
#include "sim/core/commits/committer.hpp"
#include "sim/core/event.hpp"
#include "sim/core/realm/realm_output.hpp"
#include "sim/definitions/content.hpp"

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
    std::string language;
  };

  Directory(const ContentRef& content, Committer& committer, RealmOutput& output)
      : content_(content), committer_(committer), output_(output) {}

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

  void tell(std::span<const Entry* const> listeners, const wire::ServerMessage& message);
  void tell(const Entry& listener, const wire::ServerMessage& message);
  void refuse(const Entry& player, const Refusal& refusal);
  void tell_once_stored(std::span<const Entry* const> listeners, const wire::ServerMessage& message);
  void tell_once_stored(const Entry& listener, const wire::ServerMessage& message);
  /// Those of them who are.
  [[nodiscard]] std::vector<const Entry*> online_among(std::span<const CharacterId> characters);

  /// To every zone that has players.
  void broadcast(records::Envelope envelope);

  /// Their entry is gone.
  Event<CharacterId> left;

 private:
  void vacate_seat(const Entry& entry);

  const ContentRef& content_;
  Committer& committer_;
  RealmOutput& output_;
  std::map<CharacterId, Entry> by_id_;
  std::map<std::string, CharacterId> by_name_;
  std::map<std::string, std::size_t> occupancy_;
  std::set<CharacterId> came_or_went_;
};

}  // namespace passerby::sim
