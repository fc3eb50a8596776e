#include "runtime/cluster/removal.hpp"

#include <fmt/format.h>

#include <thread>

#include "runtime/cluster/placement.hpp"

namespace passerby::runtime::cluster {

std::string fingerprint_of(const records::NodeCard& card) {
  return fmt::format("{}/{}/{}", card.build(), card.content(), card.rules());
}

void Removal::pause(const std::vector<std::string>& owners) {
  // For the news to reach the gates, and their last commands to come back, through NATS.
  constexpr std::chrono::milliseconds round_trip{100};
  const auto running = zones_.running();
  for (const std::string& owner : owners) {
    if (const auto zone = running.find(zone_at(owner).value_or("")); zone != running.end())
      zone->second->pause();
  }
  std::this_thread::sleep_for(round_trip);
}

void Removal::close(const std::string& owner, Fate fate, const std::string& fingerprint) {
  fingerprint_ = fingerprint;
  const std::optional<std::string> name = zone_at(owner);
  if (!name) {
    const std::unique_ptr<RealmRunner> realm = zones_.remove_realm();
    if (!realm) return;
    realm->close();
    if (fate != Fate::ends) handovers_[owner] = realm->handover();
  } else if (const std::shared_ptr<ZoneRunner> zone = zones_.remove(*name)) {
    if (fate != Fate::goes_on)
      return zone->close(fate == Fate::ends ? std::nullopt : std::optional(leaving_node_));
    zone->step_for_a_move(leaving_node_);
    moving_[owner] = zone;
  }
}

bool Removal::await_store(std::chrono::seconds patience) {
  if (!store_.flush(patience)) return false;
  for (const auto& [owner, zone] : std::exchange(moving_, {})) {
    if (std::optional<records::Handover> handover = zone->handover()) {
      handover->mutable_zone()->set_fingerprint(fingerprint_);
      handovers_[owner] = std::move(*handover);
    } else {
      zone->close(leaving_node_);
    }
  }
  return store_.flush(patience);
}

void Removal::release(store::postgres::Leases& leases, const std::string& owner) const {
  const auto handover = handovers_.find(owner);
  leases.release(owner, handover == handovers_.end() ? std::nullopt : std::optional(handover->second));
}

}  // namespace passerby::runtime::cluster
