#pragma once

#include <memory>

#include "base/ip_address.hpp"
#include "net/transport.hpp"

namespace passerby::net {

/// Who is at the other end of a transport.
struct Peer {
  /// The client's own, if a trusted proxy has named it.
  IpAddress address;
  /// What it sends crosses a network of strangers in the clear, so no secret may be asked of it or told it.
  bool is_exposed = false;
};

/// A connection that is ready for its first message.
struct Accepted {
  /// The index of the one loop on which the transport may be read or written.
  std::size_t loop = 0;
  std::shared_ptr<Transport> transport;
  Peer peer;
};

}  // namespace passerby::net
