#pragma once

#include <optional>

#include <boost/container/small_vector.hpp>
#include "sim/core/interest/notice.hpp"
#include "sim/core/interest/overflow.hpp"
#include "sim/core/objects/nearby.hpp"

namespace passerby::sim {

/// Sends one message to many players, encoding it once for each of their languages.
class Audience {
 public:
  Audience(ZoneContext& zone, Nearby& nearby, SendBuffer& send_buffer, Overflow& overflow)
      : zone_(zone), nearby_(nearby), send_buffer_(send_buffer), overflow_(overflow) {}

  /// A personal message is never left out, so its sender must see to its bound.
  void send_to(Player& player, const wire::ServerMessage& message,
               Overflow::Address address = Overflow::Address::shared, const Glosses& glosses = {});
  void send_within(Vec point, Millitiles radius, const wire::ServerMessage& message,
                   const Glosses& glosses = {});
  void send_in_view_of(Vec point, const wire::ServerMessage& message, const Glosses& glosses = {}) {
    send_within(point, zone_.rules.view_radius, message, glosses);
  }
  /// If not, a message to them need not be made.
  [[nodiscard]] bool may_have_any(Vec point, Millitiles radius) {
    return nearby_.may_have_players(point, radius);
  }
  void send_to_all(const wire::ServerMessage& message, const Glosses& glosses = {});
  /// To those in view of a point, or else to all, of whom `wants(player)` is true.
  template <class Predicate>
  void send_to_some(std::optional<Vec> point, const wire::ServerMessage& message, const Predicate& wants) {
    Mailing mailing{message};
    const auto offer = [&](Player& player, Vec /*position*/) {
      if (wants(player)) deliver(player, mailing);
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
  struct Mailing {
    const wire::ServerMessage& message;
    /// Null if it reads the same to all.
    const Glosses* glosses = nullptr;
    boost::container::small_vector<std::pair<Language, SendBuffer::Encoded>, 4> encoded{};
  };

  [[nodiscard]] Mailing mailing_of(const wire::ServerMessage& message, const Glosses& glosses) const;
  [[nodiscard]] SendBuffer::Encoded encode(Mailing& mailing, Language language);
  void deliver(Player& player, Mailing& mailing, Overflow::Address address = Overflow::Address::shared);

  ZoneContext& zone_;
  Nearby& nearby_;
  SendBuffer& send_buffer_;
  Overflow& overflow_;
  std::size_t weight_delivered_ = 0;
};

}  // namespace passerby::sim
