#pragma once

#include <functional>
#include <memory>

#include "net/event_loop.hpp"
#include "net/proxy_header.hpp"
#include "net/transport.hpp"

namespace passerby::net {

/// The start of a connection, which must be seen before it can be told how to read the rest.
struct Opening {
  /// It gives all that follows the PROXY header, including what was read to find this out.
  std::shared_ptr<Transport> transport;
  ProxyHeader header{ProxyHeader::State::absent};
  bool begins_tls = false;
};

/// What is to be read of it.
struct Awaited {
  /// If there is one.
  bool proxy_header = false;
  /// The client's own. Clients speak first in all of the server's protocols.
  bool first_byte = false;
};

/// It is used on the transport's loop, and calls back there, unless the peer goes away or takes 10 seconds.
void read_opening(EventLoop& loop, std::shared_ptr<Transport> transport, Awaited awaited,
                  std::function<void(Opening)> callback);

}  // namespace passerby::net
