#pragma once

#include <chrono>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "runtime/store_worker.hpp"
#include "runtime/zones.hpp"
#include "store/postgres/leases.hpp"

namespace passerby::runtime::cluster {

/// Two nodes with the same one can read each other's checkpoints.
std::string fingerprint_of(const records::NodeCard& card);

/// Zones, and perhaps the realm, on their way out of this node. Each stands still from when it is added until
/// another node has it.
class Removal : Pinned {
 public:
  /// What becomes of a zone.
  enum class Fate : std::uint8_t {
    /// No node is left for it, and its players log out.
    ends,
    /// The next node cannot read its checkpoint, and starts it from its records.
    restarts,
    goes_on,
  };

  /// The players who are connected to `leaving_node` log out.
  Removal(Zones& zones, StoreWorker& store, NodeId leaving_node)
      : zones_(zones), store_(store), leaving_node_(leaving_node) {}

  /// Stops them, and waits for the commands that were on their way.
  void pause(const std::vector<std::string>& owners);
  /// Takes one out of `Zones`, and has it commit everything.
  void close(const std::string& owner, Fate fate, const std::string& fingerprint);
  /// False if the store does not have it all in time.
  [[nodiscard]] bool await_store(std::chrono::seconds patience);
  /// After that. Throws `StoreError`.
  void release(store::postgres::Leases& leases, const std::string& owner) const;

 private:
  Zones& zones_;
  StoreWorker& store_;
  NodeId leaving_node_;
  std::string fingerprint_;
  /// Both by owner.
  std::map<std::string, std::shared_ptr<ZoneRunner>> moving_;
  std::map<std::string, records::Handover> handovers_;
};

}  // namespace passerby::runtime::cluster
