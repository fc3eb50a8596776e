#include "sim/core/interest/send_buffer.hpp"

#include "protocol/framing.hpp"
#include "sim/core/interest/notice.hpp"
#include "sim/core/objects/objects.hpp"
#include "sim/core/zone_context.hpp"

namespace passerby::sim {

SendBuffer::Encoded SendBuffer::write(const wire::ServerMessage& message) {
  const std::size_t offset = frames_.size();
  wire::append_frame(frames_, message);
  return {offset, frames_.size() - offset};
}

SendBuffer::Encoded SendBuffer::copy(std::string_view frames) {
  frames_ += frames;
  return {frames_.size() - frames.size(), frames.size()};
}

void SendBuffer::deliver(SendQueue& queue, Encoded encoded) {
  const auto index = static_cast<std::uint32_t>(deliveries_.size());
  (queue.first == SendQueue::none ? queue.first : deliveries_[queue.last].next) = index;
  queue.last = index;
  queue.bytes += static_cast<std::uint32_t>(encoded.size);
  deliveries_.push_back({encoded, SendQueue::none});
}

void SendBuffer::refuse(Player& player, const Refusal& refusal) {
  send(player.send_queue, refusal_message(refusal, zone_.content(), player.language));
}

void SendBuffer::collect(SendQueue& queue, std::string& out) const {
  for (std::uint32_t index = queue.first; index != SendQueue::none; index = deliveries_[index].next) {
    out.append(frames_, deliveries_[index].encoded.offset, deliveries_[index].encoded.size);
  }
  queue = {};
}

void SendBuffer::clear() {
  frames_.clear();
  deliveries_.clear();
}

}  // namespace passerby::sim
