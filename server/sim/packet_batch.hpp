#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "base/ids.hpp"

namespace passerby::sim {

/// One tick's bytes for clients, as binary frames. A client's are together, so they take one `send`.
class PacketBatch {
 public:
  /// Gives the connection what `write` appends to its argument.
  template <class Writer>
  void add(ConnectionId connection, const Writer& write) {
    const std::size_t before = bytes_.size();
    write(bytes_);
    if (bytes_.size() > before) packets_.push_back({connection, bytes_.size() - before});
  }

  template <class Reader>
  void for_each(const Reader& read) const {
    const char* next = bytes_.data();
    for (const Packet& packet : packets_) {
      read(packet.connection, std::string_view(next, packet.size));
      next += packet.size;
    }
  }

  [[nodiscard]] bool empty() const { return packets_.empty(); }

  void clear() {
    bytes_.clear();
    packets_.clear();
  }

 private:
  struct Packet {
    ConnectionId connection;
    std::size_t size;
  };

  std::string bytes_;
  std::vector<Packet> packets_;
};

}  // namespace passerby::sim
