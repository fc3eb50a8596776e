#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "base/ids.hpp"
#include "protocol/framing.hpp"
#include "protocol/wire.hpp"

namespace passerby::sim {

/// One tick's bytes for clients, as binary frames. A client's are together, so they take one `send`.
class PacketBatch {
 public:
  /// Gives the connection what `write` appends to its argument. That answers whether it can wait.
  template <class Writer>
  void add(ConnectionId connection, const Writer& write) {
    const std::size_t before = bytes_.size();
    const bool can_wait = write(bytes_);
    if (bytes_.size() > before) packets_.push_back({connection, bytes_.size(), can_wait});
  }

  /// For a client that has no player here.
  void add_message(ConnectionId connection, const google::protobuf::MessageLite& message) {
    add(connection, [&](std::string& out) {
      wire::append_frame(out, message);
      return false;
    });
  }

  [[nodiscard]] std::size_t size() const { return packets_.size(); }
  [[nodiscard]] ConnectionId connection(std::size_t index) const { return packets_[index].connection; }

  /// It has only what others do in the player's view, so a busy server may send it with a later one.
  [[nodiscard]] bool can_wait(std::size_t index) const { return packets_[index].can_wait; }
  [[nodiscard]] std::string_view frames(std::size_t index) const {
    const std::size_t begin = index == 0 ? 0 : packets_[index - 1].end;
    return {bytes_.data() + begin, packets_[index].end - begin};
  }

  void clear() {
    bytes_.clear();
    packets_.clear();
  }

 private:
  struct Packet {
    ConnectionId connection;
    std::size_t end;
    bool can_wait;
  };

  std::string bytes_;
  std::vector<Packet> packets_;
};

}  // namespace passerby::sim
