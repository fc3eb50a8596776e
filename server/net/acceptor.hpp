#pragma once

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <functional>

#include "base/pinned.hpp"
#include "net/address.hpp"
#include "net/event_loop.hpp"

namespace passerby::net {

/// Names its executor's type. Asio's default one is type-erased, and costs time at every operation.
using Socket = boost::asio::basic_stream_socket<boost::asio::ip::tcp, boost::asio::io_context::executor_type>;
using ErrorCode = boost::system::error_code;

/// Listens on a port, and hands over each socket that connects.
class Acceptor : Pinned {
 public:
  /// Throws `std::runtime_error` if the address cannot be listened on.
  Acceptor(EventLoop& loop, const Address& address, std::function<void(Socket)> on_accept);

  [[nodiscard]] Address address() const;

 private:
  void accept();

  boost::asio::basic_socket_acceptor<boost::asio::ip::tcp, boost::asio::io_context::executor_type> acceptor_;
  std::function<void(Socket)> on_accept_;
  Timer retry_;
};

}  // namespace passerby::net
