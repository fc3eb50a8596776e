#include "protocol/client/client.hpp"

#include <array>
#include <boost/asio/connect.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ssl/host_name_verification.hpp>
#include <boost/asio/ssl/stream.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/websocket/stream.hpp>

#include "protocol/messages.hpp"

namespace passerby::client {

namespace asio = boost::asio;
using asio::ip::tcp;
using ErrorCode = boost::system::error_code;

/// The part of a client that operations in flight keep alive.
class Client::Link : public std::enable_shared_from_this<Link> {
 public:
  Link(asio::io_context& context, Callbacks callbacks, wire::Form form)
      : resolver_(context), socket_(context), callbacks_(std::move(callbacks)), form_(form), decoder_(form) {
    if (form == wire::Form::binary) waiting_ = wire::preamble;
  }

  void connect(const Endpoint& server) {
    if (server.websocket && (server.tls || form_ != wire::Form::binary))
      throw std::runtime_error("a WebSocket takes the binary form, and no TLS");
    if (server.tls) prepare_tls(server);
    if (server.websocket) websocket_ = std::make_unique<WebSocket>(socket_);
    host_ = server.host;
    resolver_.async_resolve(server.host, std::to_string(server.port),
                            unless_failed([this](const tcp::resolver::results_type& addresses) {
                              asio::async_connect(
                                  socket_, addresses,
                                  unless_failed([this](const tcp::endpoint&) { shake_hands(); }));
                            }));
  }

  void send(const wire::ClientMessage& message) {
    if (closed_) return;
    wire::append_message(waiting_, form_, message);
    if (waiting_.size() > most_waiting_bytes) {
      fail("the server does not read");
    } else if (!busy_) {
      write();
    }
  }

  void close() {
    closed_ = true;
    ErrorCode ignored;
    socket_.close(ignored);
  }

  [[nodiscard]] std::uint64_t bytes_received() const { return bytes_received_; }

 private:
  using WebSocket = boost::beast::websocket::stream<tcp::socket&, false>;

  static constexpr std::size_t most_waiting_bytes = 1 << 20;
  static constexpr std::size_t most_frame_bytes = 64 << 20;

  template <class Next>
  struct Completion {
    std::shared_ptr<Link> link;
    Next next;

    template <class... Result>
    void operator()(const ErrorCode& error, const Result&... result) {
      if (error) link->fail(error == asio::error::eof ? "the server closed the connection" : error.message());
      if (!link->closed_) next(result...);
    }
  };

  template <class Next>
  Completion<Next> unless_failed(Next next) {
    return {shared_from_this(), std::move(next)};
  }

  void prepare_tls(const Endpoint& server) {
    asio::ssl::context context(asio::ssl::context::tls_client);
    server.trusted_file.empty() ? context.set_default_verify_paths()
                                : context.load_verify_file(server.trusted_file);
    tls_ = std::make_unique<asio::ssl::stream<tcp::socket&>>(socket_, context);
    tls_->set_verify_mode(asio::ssl::verify_peer);
    tls_->set_verify_callback(asio::ssl::host_name_verification(server.host));
    SSL_set_tlsext_host_name(tls_->native_handle(), server.host.c_str());
  }

  void shake_hands() {
    ErrorCode ignored;
    socket_.set_option(tcp::no_delay(true), ignored);
    if (websocket_) {
      websocket_->binary(true);
      return websocket_->async_handshake(host_, "/ws", unless_failed([this] { begin(); }));
    }
    tls_ ? tls_->async_handshake(asio::ssl::stream_base::client, unless_failed([this] { begin(); }))
         : begin();
  }

  void begin() {
    write();
    read();
  }

  void write() {
    busy_ = !waiting_.empty();
    if (!busy_) return;
    writing_.clear();
    writing_.swap(waiting_);
    auto then = unless_failed([this](std::size_t) { write(); });
    if (websocket_) return websocket_->async_write(asio::buffer(writing_), std::move(then));
    tls_ ? asio::async_write(*tls_, asio::buffer(writing_), std::move(then))
         : asio::async_write(socket_, asio::buffer(writing_), std::move(then));
  }

  void read() {
    auto then = unless_failed([this](std::size_t bytes) {
      receive({chunk_.data(), bytes});
      if (!closed_) read();
    });
    if (websocket_) return websocket_->async_read_some(asio::buffer(chunk_), std::move(then));
    tls_ ? tls_->async_read_some(asio::buffer(chunk_), std::move(then))
         : socket_.async_read_some(asio::buffer(chunk_), std::move(then));
  }

  void receive(std::string_view bytes) {
    bytes_received_ += bytes.size();
    received_ += bytes;
    std::string_view rest = received_;
    try {
      while (!closed_) {
        const std::optional<std::string_view> frame = wire::take_frame(rest, form_, most_frame_bytes);
        if (!frame) break;
        if (callbacks_.on_frame && callbacks_.on_frame(*frame)) continue;
        const wire::ServerMessage& message = decoder_.decode(*frame);
        if (callbacks_.on_message) callbacks_.on_message(message);
      }
    } catch (const wire::ProtocolError& error) {
      fail(error.what());
    }
    received_.erase(0, received_.size() - rest.size());
  }

  void fail(const std::string& reason) {
    if (closed_) return;
    close();
    if (callbacks_.on_close) callbacks_.on_close(reason);
  }

  tcp::resolver resolver_;
  tcp::socket socket_;
  /// Null for plain TCP.
  std::unique_ptr<asio::ssl::stream<tcp::socket&>> tls_;
  std::unique_ptr<WebSocket> websocket_;
  std::string host_;
  Callbacks callbacks_;
  wire::Form form_;
  wire::ServerDecoder decoder_;
  /// Connecting or writing.
  bool busy_ = true;
  bool closed_ = false;
  std::uint64_t bytes_received_ = 0;
  std::string waiting_;
  std::string writing_;
  std::string received_;
  std::array<char, 4096> chunk_{};
};

Client::Client(asio::io_context& context, const Endpoint& server, Callbacks callbacks, wire::Form form)
    : link_(std::make_shared<Link>(context, std::move(callbacks), form)) {
  link_->connect(server);
}

Client::~Client() {
  link_->close();
}

void Client::send(const wire::ClientMessage& message) {
  link_->send(message);
}

std::uint64_t Client::bytes_received() const {
  return link_->bytes_received();
}

}  // namespace passerby::client
