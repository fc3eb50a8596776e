#pragma once

#include <cstddef>
#include <cstdint>
#include <tuple>

#include "base/state_hash.hpp"
#include "base/ticks.hpp"
#include "protocol/records.hpp"

namespace passerby::sim {

class ZoneContext;

/// What one player may put upon the others. Each allowance fills up again as they play, and what is owed goes
/// with the character, so neither a portal nor a login renews it.
class Allowances {
 public:
  void restore(const ZoneContext& zone, const records::Character& record);
  void store(const ZoneContext& zone, records::Character& record) const;

  /// Takes a request to the realm out of its allowance, and its bytes out of theirs. Throws `Refusal`.
  void take_request(const ZoneContext& zone, std::size_t bytes, bool is_to_the_world = false);

  /// For what the player has made another receive. It is paid afterwards, since a script may decide how much
  /// that is, so it may leave them in debt.
  void charge_output(const ZoneContext& zone, std::size_t bytes);

  /// Throws `Refusal` while the debt is too high for them to do anything that reaches others.
  void require_output(const ZoneContext& zone) const;

  [[nodiscard]] auto state() const {
    return std::tie(requests_clear_, world_chat_clears_, bytes_owed_, last_charge_);
  }

 private:
  [[nodiscard]] std::int64_t bytes_owed(const ZoneContext& zone) const;

  /// When each will be whole again.
  Tick requests_clear_;
  Tick world_chat_clears_;
  /// As of that tick.
  std::int64_t bytes_owed_ = 0;
  Tick last_charge_;
};

}  // namespace passerby::sim
