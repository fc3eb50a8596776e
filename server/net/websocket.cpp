#include "net/websocket.hpp"

#include <algorithm>
#include <array>
#include <boost/beast/websocket/stream.hpp>

#include "net/beast_stream.hpp"

namespace passerby::net {

// Beast finds these two by their argument.

void beast_close_socket(BeastStream& stream) {
  stream.transport().close();
}

/// Closing with input unread would reset the connection, and lose the close frame.
template <class Handler>
void async_teardown(boost::beast::role_type /*role*/, BeastStream& stream, Handler&& handler) {
  struct Drain : Transport::Reader, std::enable_shared_from_this<Drain> {
    Drain(BeastStream& from, Handler&& then)
        : transport(from.transport()),
          done(std::forward<Handler>(then)),
          patience(from.loop(), [this] { transport.close(); }) {
      patience.fire_at(Clock::now() + std::chrono::seconds(2));
    }

    void on_read(const ErrorCode& error, std::size_t /*size*/) override {
      if (error) return done(ErrorCode());
      transport.read(waste, this->shared_from_this());
    }

    Transport& transport;
    std::decay_t<Handler> done;
    Timer patience;
    std::array<char, 4096> waste{};
  };
  stream.transport().finish();
  std::make_shared<Drain>(stream, std::forward<Handler>(handler))->on_read({}, 0);
}

namespace {

namespace asio = boost::asio;
namespace websocket = boost::beast::websocket;

/// In the binary form, messages are joined into one stream. In JSON, each message is a line.
class WebSocketTransport : public Layer, public std::enable_shared_from_this<WebSocketTransport> {
 public:
  WebSocketTransport(EventLoop& loop, std::shared_ptr<Transport> carrier, std::string unread)
      : Layer(std::move(carrier)), stream_(loop, *below, std::move(unread)) {
    stream_.auto_fragment(false);
    // Nothing is gathered here, and the framing above has its own limit.
    stream_.read_message_max(0);
    stream_.set_option(websocket::stream_base::decorator([](websocket::response_type& response) {
      response.set(boost::beast::http::field::server, "passerby");
    }));
  }

  template <class Request>
  bool accept(const Request& request) {
    ErrorCode error;
    stream_.accept(request, error);
    return !error;
  }

  void read(std::span<char> into, std::shared_ptr<Reader> reader) override {
    // The last byte is kept for a line's end.
    stream_.async_read_some(
        asio::buffer(into.data(), into.size() - 1),
        [this, into, waiting = std::move(reader)](const ErrorCode& error, std::size_t size) {
          if (error) return waiting->on_read(error == websocket::error::closed ? asio::error::eof : error, 0);
          if (!is_binary_ && size > 0) is_binary_ = stream_.got_binary() && into[0] == 'P';
          if (!is_binary_.value_or(false)) {
            std::ranges::replace(into.first(size), '\n', '\r');
            if (is_binary_ && stream_.is_message_done()) into[size++] = '\n';
          }
          waiting->on_read({}, size);
        });
  }

  /// Beast's blocking write is safe beside its pending read: the transport below takes each frame whole and
  /// at once, so it neither blocks nor lands inside a pong.
  ErrorCode write(std::string_view bytes) override {
    ErrorCode error;
    const bool is_binary = is_binary_.value_or(false);
    stream_.binary(is_binary);
    while (!bytes.empty() && !error && stream_.is_open()) {
      const std::string_view message = is_binary ? bytes : bytes.substr(0, bytes.find('\n'));
      stream_.write(asio::buffer(message), error);
      bytes.remove_prefix(std::min(message.size() + 1, bytes.size()));
    }
    return error;
  }

  void finish() override {
    if (stream_.is_open())
      stream_.async_close(websocket::close_code::normal, [self = shared_from_this()](const ErrorCode&) {});
  }

 private:
  websocket::stream<BeastStream, false> stream_;
  /// Nothing until the client's first byte.
  std::optional<bool> is_binary_;
};

}  // namespace

std::shared_ptr<Transport> accept_websocket(
    EventLoop& loop, std::shared_ptr<Transport> transport,
    const boost::beast::http::request<boost::beast::http::string_body>& request, std::string unread) {
  auto accepted = std::make_shared<WebSocketTransport>(loop, std::move(transport), std::move(unread));
  return accepted->accept(request) ? accepted : nullptr;
}

}  // namespace passerby::net
