#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "protocol/framing.hpp"
#include "protocol/wire.hpp"

namespace boost::asio {
class io_context;
}

namespace passerby::client {

struct Endpoint {
  std::string host = "127.0.0.1";
  std::uint16_t port = 7777;
  /// The server's certificate must be for `host`.
  bool tls = false;
  /// A PEM file of certificates to trust. If it is empty, the system's are.
  std::string trusted_file;
  /// To the HTTP port, as a browser does. It takes the binary form, and no TLS.
  bool websocket = false;
};

/// One TCP connection to a server. It works, and calls back, on the one thread that runs its context.
class Client {
 public:
  struct Callbacks {
    std::function<void(const wire::ServerMessage&)> on_message;
    /// Called once, when the connection fails or the server closes it.
    std::function<void(const std::string& reason)> on_close;
    /// Optional. It sees each frame first, and true spares the decoding and `on_message`.
    std::function<bool(std::string_view frame)> on_frame;
  };

  /// Starts to connect. What is sent meanwhile waits. Throws `std::runtime_error` if `trusted_file` cannot be
  /// read, or the endpoint asks for what cannot be had together.
  Client(boost::asio::io_context& context, const Endpoint& server, Callbacks callbacks,
         wire::Form form = wire::Form::binary);
  Client(const Client&) = delete;
  Client& operator=(const Client&) = delete;
  /// Closes the connection. No callback follows.
  ~Client();

  /// The connection is closed if more than a megabyte waits for a server that does not read.
  void send(const wire::ClientMessage& message);

  [[nodiscard]] std::uint64_t bytes_received() const;

 private:
  class Link;
  std::shared_ptr<Link> link_;
};

}  // namespace passerby::client
