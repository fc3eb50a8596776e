#pragma once

#include <deque>
#include <ranges>

#include "sim/core/commits/committer.hpp"
#include "sim/core/players/allowances.hpp"
#include "sim/core/zone_context.hpp"

namespace passerby::sim {

/// What is left of a player who has gone through a portal.
struct Traveller {
  ConnectionId connection{};
  /// As those who saw them go know them.
  ObjectId id{};
  Vec position;
  records::Character record;
  Allowances allowances;
  /// The sequence number of their `Departed`.
  std::uint64_t departure = 0;
  /// When they are to be told that they are held up, unless they have been.
  std::optional<Tick> overdue;
};

/// Those who have left for another zone, until the realm has passed them on. That takes two commits: a
/// moment, or as long as the database is down. Their client still speaks to this zone, so they chat from
/// here.
class Transit {
 public:
  Transit(ZoneContext& zone, const Committer& committer) : zone_(zone), committer_(committer) {}

  void add(Traveller traveller);

  /// Those who have been told so. The others are about to arrive, with the allowances that they left with.
  [[nodiscard]] auto travellers() const {
    return travellers_ | std::views::take_while([](const Traveller& each) { return !each.overdue; });
  }
  /// One of those, or null.
  [[nodiscard]] Traveller* on(ConnectionId connection);

  /// Once the tick's envelopes are read: forgets those who were passed on, and tells those who are held up.
  void review();

  [[nodiscard]] auto state() const { return std::tie(travellers_); }

 private:
  ZoneContext& zone_;
  const Committer& committer_;
  /// In order of departure. No more can leave than the realm has sent in, and it sends none while it is held
  /// up.
  std::deque<Traveller> travellers_;
};

}  // namespace passerby::sim
