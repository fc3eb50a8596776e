#pragma once

#include <boost/beast/http/message.hpp>
#include <boost/beast/http/string_body.hpp>

#include "net/event_loop.hpp"
#include "net/transport.hpp"

namespace passerby::net {

/// Answers the request, and gives a transport whose bytes are those that a TCP client would send and be sent.
/// Null if the request is no valid handshake; that has been answered too.
std::shared_ptr<Transport> accept_websocket(
    EventLoop& loop, std::shared_ptr<Transport> transport,
    const boost::beast::http::request<boost::beast::http::string_body>& request, std::string unread);

}  // namespace passerby::net
