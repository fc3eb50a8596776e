#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <vector>

#include "base/ids.hpp"
#include "protocol/records.hpp"
#include "store/postgres/database.hpp"

namespace passerby::store::postgres {

/// Who is in a cluster and what each runs, at one moment.
struct ClusterState {
  struct Lease {
    /// Nothing while it is free.
    std::optional<NodeId> holder;
    /// A node's name, or empty.
    std::string placed_on;
  };

  std::map<NodeId, records::NodeCard> nodes;
  /// By the address of a zone or the realm.
  std::map<std::string, Lease> leases;
};

/// One node's dealings with the tables that say who owns what. All of a node's leases last as long as its own
/// row, by the database's clock. Calls block, may come from any thread, and throw `StoreError`.
class Leases {
 public:
  Leases(const Address& address, NodeId self);

  [[nodiscard]] std::string world_id();
  /// Also joins, or joins again. It has a connection of its own, so nothing else holds it up.
  void renew(const records::NodeCard& card, std::chrono::seconds term);
  [[nodiscard]] ClusterState cluster_state();
  /// Frees and fences the leases of those whose time is up, and gives their names.
  std::vector<std::string> expel_the_silent();

  /// Makes a lease for each of these that has none, and for every zone that there ever was: one may still
  /// have a character.
  void offer(const std::vector<std::string>& owners);
  /// Claims the owner with it. Nothing if another node has it.
  [[nodiscard]] std::optional<records::Recovery> take(const std::string& owner,
                                                      const std::vector<std::string>& former_names = {});
  /// Whoever takes it next gets the handover, if this node still had the lease.
  void release(const std::string& owner, const std::optional<records::Handover>& handover = {});
  void place(const std::string& owner, const std::string& node_name);
  void leave();

  /// Does `work`, which may use all of the above, unless another node is in such a call. For one thread only.
  void unless_another_does(const std::function<void()>& work);

 private:
  template <class Work>
  auto write(const Work& work) {
    const std::scoped_lock lock(mutex_);
    return database_.write(work);
  }

  void remove(NodeId node);

  NodeId self_;
  std::string session_;
  std::mutex renewal_mutex_;
  Database renewals_;
  std::mutex mutex_;
  Database database_;
  /// Its transaction holds the lock of `unless_another_does`.
  Database exclusion_;
};

}  // namespace passerby::store::postgres
