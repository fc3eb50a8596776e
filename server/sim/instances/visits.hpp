#pragma once

#include <map>

#include "sim/travel/travel.hpp"

namespace passerby::sim {

/// A zone's part in instances: it asks the realm for them and sends players in, and if it is one, sees them
/// out at its end.
class Visits {
 public:
  Visits(const Population& population, Scheduler& scheduler, Committer& committer, Travel& travel)
      : population_(population), scheduler_(scheduler), committer_(committer), travel_(travel) {}

  /// The task is woken by the answer. If that is a yes, its player is sent to the place.
  void request(records::InstanceRequest request, Task& task, Place place, Tick expires);
  void receive(const records::InstanceAnswer& answer);

  /// Fails the requests that a realm has taken with it.
  void expire(Tick now);

  void vacate(std::uint64_t order);
  /// The sequence number of that order, once it has come.
  [[nodiscard]] std::optional<std::uint64_t> order_to_vacate() const { return order_to_vacate_; }

  void add_to(StateHash& hash) const {
    for (const auto& [request, each] : pending_)
      hash.add(request, each.place.zone, each.place.position, each.expires);
    hash.add(order_to_vacate_);
  }

 private:
  struct Pending {
    /// A task that ends takes itself out.
    Queue<Task> asker;
    Place place;
    Tick expires;
  };

  const Population& population_;
  Scheduler& scheduler_;
  Committer& committer_;
  Travel& travel_;
  /// By request.
  std::map<std::uint64_t, Pending> pending_;
  std::optional<std::uint64_t> order_to_vacate_;
};

}  // namespace passerby::sim
