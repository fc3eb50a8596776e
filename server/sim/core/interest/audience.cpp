#include "sim/core/interest/audience.hpp"

#include "base/names.hpp"

namespace passerby::sim {

void Audience::send_to(Player& player, const wire::ServerMessage& message, Overflow::Address address) {
  std::optional<SendBuffer::Encoded> encoded;
  deliver(player, message, encoded, address);
}

void Audience::send_within(Vec point, Millitiles radius, const wire::ServerMessage& message) {
  std::optional<SendBuffer::Encoded> encoded;
  nearby_.visit_players(point, radius, [&](Player& player, Vec) { deliver(player, message, encoded); });
}

void Audience::send_to_all(const wire::ServerMessage& message) {
  std::optional<SendBuffer::Encoded> encoded;
  for (Player* player : nearby_.all_players()) deliver(*player, message, encoded);
}

void Audience::deliver(Player& player, const wire::ServerMessage& message,
                       std::optional<SendBuffer::Encoded>& encoded, Overflow::Address address) {
  if (!encoded) encoded = send_buffer_.write(message);
  if (Overflow::is_needed(player)) {
    weight_delivered_ += 4 + encoded->size / 2;
    overflow_.add(player, send_buffer_.read(*encoded), address);
  } else {
    weight_delivered_ += 2 + encoded->size / 16;
    send_buffer_.deliver(player.send_queue, *encoded);
  }
}

}  // namespace passerby::sim
