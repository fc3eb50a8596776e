#pragma once

#include <optional>

#include "sim/core/interest/overflow.hpp"
#include "sim/core/objects/nearby.hpp"

namespace passerby::sim {

/// Sends one message to many players, encoding it once.
class Audience {
 public:
  Audience(ZoneContext& zone, Nearby& nearby, SendBuffer& send_buffer, Overflow& overflow)
      : zone_(zone), nearby_(nearby), send_buffer_(send_buffer), overflow_(overflow) {}

  /// A personal message is never left out, so its sender must see to its bound.
  void send_to(Player& player, const wire::ServerMessage& message,
               Overflow::Address address = Overflow::Address::shared);
  void send_within(Vec point, Millitiles radius, const wire::ServerMessage& message);
  void send_in_view_of(Vec point, const wire::ServerMessage& message) {
    send_within(point, zone_.rules.view_radius, message);
  }
  /// If not, a message to them need not be made.
  [[nodiscard]] bool may_have_any(Vec point, Millitiles radius) {
    return nearby_.may_have_players(point, radius);
  }
  void send_to_all(const wire::ServerMessage& message);
  /// To those in view of a point, or else to all, of whom `wants(player)` is true.
  template <class Predicate>
  void send_to_some(std::optional<Vec> point, const wire::ServerMessage& message, const Predicate& wants) {
    std::optional<SendBuffer::Encoded> encoded;
    const auto offer = [&](Player& player, Vec /*position*/) {
      if (wants(player)) deliver(player, message, encoded);
    };
    if (point) {
      nearby_.visit_players(*point, zone_.rules.view_radius, offer);
    } else {
      for (Player* player : nearby_.all_players()) offer(*player, {});
    }
  }

  /// What `send_in_view_of` will take, in script instructions.
  [[nodiscard]] std::size_t work_around(Vec point) {
    return nearby_.visit_players(point, zone_.rules.view_radius, [](Player&, Vec) {});
  }

  /// What all its deliveries so far have weighed, as scripts' work is weighed.
  [[nodiscard]] std::size_t weight_delivered() const { return weight_delivered_; }

 private:
  void deliver(Player& player, const wire::ServerMessage& message,
               std::optional<SendBuffer::Encoded>& encoded,
               Overflow::Address address = Overflow::Address::shared);

  ZoneContext& zone_;
  Nearby& nearby_;
  SendBuffer& send_buffer_;
  Overflow& overflow_;
  std::size_t weight_delivered_ = 0;
};

}  // namespace passerby::sim
