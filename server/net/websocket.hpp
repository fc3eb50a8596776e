#pragma once

#include <boost/beast/http/message.hpp>
#include <boost/beast/http/string_body.hpp>

#include "net/channel.hpp"
#include "net/event_loop.hpp"

namespace passerby::net {

/// Answers the request, and gives a channel whose bytes are those that a TCP client would send and be sent.
/// Null if the request is no valid handshake; that has been answered too.
std::shared_ptr<Channel> accept_websocket(
    EventLoop& loop, std::shared_ptr<Channel> channel,
    const boost::beast::http::request<boost::beast::http::string_body>& request, std::string unread);

}  // namespace passerby::net
