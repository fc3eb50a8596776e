#pragma once

#include <map>
#include <string>
#include <string_view>

#include "sim/core/checkpoint/archive.hpp"
#include "sim/core/objects/population.hpp"

namespace passerby::sim {

/// What a player is sent beyond their share of one tick. It follows in the next ticks, in order, so a burst
/// neither fills their send queue nor is lost.
class Overflow {
 public:
  static constexpr std::size_t share_of_a_tick = std::size_t{64} << 10;

  /// Whether a message is for this player alone. Those have room of their own, which no crowd can take.
  enum class Address : bool { shared, personal };
  static constexpr std::size_t most_shared_bytes = std::size_t{256} << 10;
  static constexpr std::size_t most_personal_bytes = std::size_t{1} << 20;

  Overflow(ZoneContext& zone, const Population& population, SendBuffer& send_buffer)
      : zone_(zone), population_(population), send_buffer_(send_buffer) {}

  [[nodiscard]] static bool is_needed(const Player& player) {
    return player.send_queue.bytes >= share_of_a_tick;
  }

  /// A shared message that finds no room is left out, and the player and the log are told so.
  void add(const Player& player, std::string_view frame, Address address);
  [[nodiscard]] std::size_t bytes_for(const Player& player) const;

  /// Before anything else is sent.
  void begin_tick();
  /// All that waits goes at once, for a player who is about to leave.
  void flush(Player& player);

  [[nodiscard]] auto state() const { return std::tie(waiting_); }
  void checkpoint(Archive& archive) { archive(state(), bytes_); }

 private:
  struct Waiting {
    /// Not the bytes, since a map's order in a message differs from process to process.
    [[nodiscard]] auto state() const { return std::pair(frames.size(), has_gap); }
    void checkpoint(Archive& archive) { archive(frames, has_gap); }
    std::string frames;
    bool has_gap = false;
  };

  ZoneContext& zone_;
  const Population& population_;
  SendBuffer& send_buffer_;
  std::map<ObjectId, Waiting> waiting_;
  /// Of all players.
  std::size_t bytes_ = 0;
};

}  // namespace passerby::sim
