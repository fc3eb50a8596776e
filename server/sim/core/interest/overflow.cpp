#include "sim/core/interest/overflow.hpp"

#include "protocol/framing.hpp"
#include "protocol/messages.hpp"
#include "sim/core/interest/notice.hpp"

namespace passerby::sim {
namespace {

/// Past this in a zone, no shared message waits.
constexpr std::size_t most_overflow_bytes = std::size_t{64} << 20;

}  // namespace

void Overflow::add(const Player& player, std::string_view frame, Address address) {
  Waiting& waiting = waiting_[player.id];
  const std::size_t before = waiting.frames.size();
  if (address == Address::personal || (before < most_shared_bytes && bytes_ < most_overflow_bytes)) {
    waiting.frames += frame;
  } else if (!std::exchange(waiting.has_gap, true)) {
    wire::append_frame(
        waiting.frames,
        refusal_message(
            {"flooded", phrase("So much is going on around you that you are missing some of it.")},
            zone_.content(), player.language));
    zone_.refuse("scripts and fights send more to everyone in view than a player can be sent");
  }
  bytes_ += waiting.frames.size() - before;
}

std::size_t Overflow::bytes_for(const Player& player) const {
  const auto waiting = waiting_.find(player.id);
  return waiting == waiting_.end() ? 0 : waiting->second.frames.size();
}

void Overflow::begin_tick() {
  for (auto next = waiting_.begin(); next != waiting_.end();) {
    const auto entry = next++;
    std::string& frames = entry->second.frames;
    std::string_view rest;
    if (Player* player = as<Player>(population_.find(entry->first))) {
      for (rest = frames; !rest.empty() && frames.size() - rest.size() < share_of_a_tick;)
        wire::take_frame(rest, wire::Form::binary, rest.size());
      send_buffer_.deliver(player->send_queue,
                           send_buffer_.copy({frames.data(), frames.size() - rest.size()}));
    }
    bytes_ -= frames.size() - rest.size();
    frames.erase(0, frames.size() - rest.size());
    if (frames.empty()) waiting_.erase(entry);
  }
}

void Overflow::flush(Player& player) {
  const auto waiting = waiting_.extract(player.id);
  if (!waiting) return;
  bytes_ -= waiting.mapped().frames.size();
  send_buffer_.deliver(player.send_queue, send_buffer_.copy(waiting.mapped().frames));
}

}  // namespace passerby::sim
