#include "sim/core/players/allowances.hpp"

#include <algorithm>

#include "base/refusal.hpp"
#include "sim/core/zone_context.hpp"

namespace passerby::sim {
namespace {

/// How much of each can come in one bunch.
constexpr std::int64_t requests_in_a_burst = 20;
constexpr std::int64_t seconds_of_output_in_a_burst = 4;
/// However much a script has sent on their behalf, a player is not silenced for longer.
constexpr std::int64_t most_seconds_of_output_owed = 60;

/// Names and framing.
constexpr std::size_t bytes_around_a_request = 64;

}  // namespace

void Allowances::restore(const ZoneContext& zone, const records::Character& record) {
  using std::chrono::milliseconds;
  if (record.chat_debt_ms() > 0) requests_clear_ = zone.after(milliseconds(record.chat_debt_ms()));
  if (record.world_chat_debt_ms() > 0)
    world_chat_clears_ =
        zone.after(std::min(milliseconds(record.world_chat_debt_ms()), zone.rules.world_chat_interval));
  bytes_owed_ = record.output_debt_ms() * zone.rules.output_bytes_per_second / 1000;
  last_charge_ = zone.now;
}

void Allowances::store(const ZoneContext& zone, records::Character& record) const {
  record.set_chat_debt_ms(zone.time_until(requests_clear_).count());
  record.set_world_chat_debt_ms(zone.time_until(world_chat_clears_).count());
  record.set_output_debt_ms(bytes_owed(zone) * 1000 / zone.rules.output_bytes_per_second);
}

void Allowances::take_request(const ZoneContext& zone, std::size_t bytes, bool is_to_the_world) {
  if (is_to_the_world && zone.now < world_chat_clears_)
    throw Refusal("too_fast", phrase("Wait a moment before you speak to the world again."));
  if (const std::chrono::milliseconds cost = zone.rules.chat_interval; cost.count() > 0) {
    const Tick clears = std::max(requests_clear_, zone.now) + zone.rules.rate.covering(cost);
    if (clears > zone.after(requests_in_a_burst * cost))
      throw Refusal("too_fast", phrase("Wait a moment before you send more."));
    requests_clear_ = clears;
  }
  if (is_to_the_world) world_chat_clears_ = zone.after(zone.rules.world_chat_interval);
  charge_output(zone, bytes + bytes_around_a_request);
}

void Allowances::charge_output(const ZoneContext& zone, std::size_t bytes) {
  bytes_owed_ = std::min(bytes_owed(zone) + static_cast<std::int64_t>(bytes),
                         most_seconds_of_output_owed * zone.rules.output_bytes_per_second);
  last_charge_ = zone.now;
}

void Allowances::require_output(const ZoneContext& zone) const {
  if (bytes_owed(zone) >= seconds_of_output_in_a_burst * zone.rules.output_bytes_per_second)
    throw Refusal("too_fast", phrase("Wait a moment before you send more."));
}

std::int64_t Allowances::bytes_owed(const ZoneContext& zone) const {
  const std::int64_t per_second = zone.rules.rate.per_second;
  const std::int64_t ticks =
      std::min(zone.now.number - last_charge_.number, most_seconds_of_output_owed * per_second);
  return std::max<std::int64_t>(bytes_owed_ - ticks * zone.rules.output_bytes_per_second / per_second, 0);
}

}  // namespace passerby::sim
