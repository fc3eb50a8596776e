#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace passerby::test {

/// A blocking loopback connection that knows nothing of the protocol, like `nc`.
/// Reading throws if nothing comes for too long.
class RawSocket {
 public:
  explicit RawSocket(std::uint16_t port);
  RawSocket(const RawSocket&) = delete;
  RawSocket& operator=(const RawSocket&) = delete;
  ~RawSocket();

  void send(std::string_view bytes) const;

  /// Skips lines until one contains `part`. Throws if the connection ends first.
  std::string line_with(std::string_view part);
  std::string read_to_end();

 private:
  bool read_more();

  int socket_;
  std::string received_;
};

}  // namespace passerby::test
