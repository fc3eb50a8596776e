#pragma once

#include <optional>

#include "sim/interest/mail.hpp"
#include "sim/interest/nearby.hpp"
#include "sim/interest/overflow.hpp"
#include "sim/travel/transit.hpp"

namespace passerby::sim {

/// Sends one message to many players, encoding it once.
class Audience {
 public:
  Audience(ZoneContext& zone, Nearby& nearby, Mail& mail, Overflow& overflow, const Transit& transit)
      : zone_(zone), nearby_(nearby), mail_(mail), overflow_(overflow), transit_(transit) {}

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
  /// A player's words, to those in view of a point or else to all, but for those who ignore the speaker.
  void send_speech(std::optional<Vec> point, const wire::ServerMessage& message);

  /// What `send_in_view_of` will take, in script instructions.
  [[nodiscard]] std::size_t work_around(Vec point) {
    return nearby_.visit_players(point, zone_.rules.view_radius, [](Player&, Vec) {});
  }

  /// What all its deliveries so far have weighed, as scripts' work is weighed.
  [[nodiscard]] std::size_t weight_delivered() const { return weight_delivered_; }

 private:
  void deliver(Player& player, const wire::ServerMessage& message, std::optional<Mail::Letter>& letter,
               Overflow::Address address = Overflow::Address::shared);

  ZoneContext& zone_;
  Nearby& nearby_;
  Mail& mail_;
  Overflow& overflow_;
  const Transit& transit_;
  std::size_t weight_delivered_ = 0;
};

}  // namespace passerby::sim
