#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/wire.hpp"

namespace passerby::sim {

/// One player's messages of this tick, as a chain in `Mail`.
struct Mailbox {
  static constexpr std::uint32_t none = UINT32_MAX;

  std::uint32_t first = none;
  std::uint32_t last = none;
  std::uint32_t bytes = 0;
  /// What the present run and earlier ones of this tick have sent to this player alone.
  std::uint32_t promised = 0;
};

/// Holds messages until the tick's end, when each player gets them all in one packet.
class Mail {
 public:
  /// An encoded message, which any number of players can be given.
  struct Letter {
    std::size_t offset;
    std::size_t size;
  };

  [[nodiscard]] Letter write(const wire::ServerMessage& message);
  [[nodiscard]] Letter copy(std::string_view frames);
  /// It is valid until the next letter is made.
  [[nodiscard]] std::string_view read(Letter letter) const {
    return std::string_view(frames_).substr(letter.offset, letter.size);
  }
  void deliver(Mailbox& mailbox, Letter letter);

  void send(Mailbox& mailbox, const wire::ServerMessage& message) { deliver(mailbox, write(message)); }
  void send_error(Mailbox& mailbox, std::string_view code, std::string_view message);

  /// Empties the mailbox onto the end of `out`.
  void collect(Mailbox& mailbox, std::string& out) const;

  /// Once every mailbox has been collected.
  void clear();

 private:
  struct Delivery {
    Letter letter;
    std::uint32_t next;
  };

  std::string frames_;
  std::vector<Delivery> deliveries_;
};

}  // namespace passerby::sim
