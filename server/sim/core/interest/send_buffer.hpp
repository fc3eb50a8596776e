#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/refusal.hpp"
#include "protocol/wire.hpp"

namespace passerby::sim {

class ZoneContext;
struct Player;

/// One player's messages of this tick, as a chain in `SendBuffer`.
struct SendQueue {
  static constexpr std::uint32_t none = UINT32_MAX;

  std::uint32_t first = none;
  std::uint32_t last = none;
  std::uint32_t bytes = 0;
  /// What the present run and earlier ones of this tick have sent to this player alone.
  std::uint32_t promised = 0;
};

/// Holds messages until the tick's end, when each player gets them all in one packet.
class SendBuffer {
 public:
  /// An encoded message, which any number of players can be given.
  struct Encoded {
    std::size_t offset;
    std::size_t size;
  };

  explicit SendBuffer(const ZoneContext& zone) : zone_(zone) {}

  [[nodiscard]] Encoded write(const wire::ServerMessage& message);
  [[nodiscard]] Encoded copy(std::string_view frames);
  /// It is valid until the next is made.
  [[nodiscard]] std::string_view read(Encoded encoded) const {
    return std::string_view(frames_).substr(encoded.offset, encoded.size);
  }
  void deliver(SendQueue& queue, Encoded encoded);

  void send(SendQueue& queue, const wire::ServerMessage& message) { deliver(queue, write(message)); }
  void refuse(Player& player, const Refusal& refusal);

  /// Empties the queue onto the end of `out`.
  void collect(SendQueue& queue, std::string& out) const;

  /// Once every queue has been collected.
  void clear();

 private:
  struct Delivery {
    Encoded encoded;
    std::uint32_t next;
  };

  const ZoneContext& zone_;
  std::string frames_;
  std::vector<Delivery> deliveries_;
};

}  // namespace passerby::sim
