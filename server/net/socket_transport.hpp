#pragma once

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>

#include "net/transport.hpp"

namespace passerby::net {

/// Names its executor's type. Asio's default one is type-erased, and costs time at every operation.
using Socket = boost::asio::basic_stream_socket<boost::asio::ip::tcp, boost::asio::io_context::executor_type>;

/// Null if the socket is no longer usable.
std::shared_ptr<Transport> open_transport(Socket socket, std::size_t send_queue_bytes);

}  // namespace passerby::net
