#pragma once

#include <boost/asio/buffer.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/beast/core/bind_handler.hpp>
#include <boost/beast/core/buffers_range.hpp>

#include "net/event_loop.hpp"
#include "net/transport.hpp"

namespace passerby::net {

/// A transport, in the shape that Beast expects of a stream. So Beast is compiled once for TCP and TLS.
/// Whoever starts an operation must keep it alive until that ends.
class BeastStream {
 public:
  using executor_type = boost::asio::io_context::executor_type;

  /// `unread` is what was taken from the transport too early.
  BeastStream(EventLoop& loop, Transport& transport, std::string unread = {})
      : loop_(loop), transport_(transport), unread_(std::move(unread)) {}

  [[nodiscard]] executor_type get_executor() const { return loop_.context().get_executor(); }
  [[nodiscard]] EventLoop& loop() const { return loop_; }
  [[nodiscard]] Transport& transport() const { return transport_; }

  template <class Buffers, class Handler>
  void async_read_some(const Buffers& buffers, Handler handler) {
    boost::asio::mutable_buffer first;
    for (const boost::asio::mutable_buffer each : boost::beast::buffers_range_ref(buffers)) {
      if (first.size() == 0) first = each;
    }
    if (unread_.empty() && first.size() > 0)
      return transport_.read({static_cast<char*>(first.data()), first.size()},
                             reader_from(std::move(handler)));
    const std::size_t size = boost::asio::buffer_copy(first, boost::asio::buffer(unread_));
    unread_.erase(0, size);
    complete(std::move(handler), {}, size);
  }

  template <class Buffers, class Handler>
  void async_write_some(const Buffers& buffers, Handler handler) {
    ErrorCode error;
    const std::size_t size = write_some(buffers, error);
    complete(std::move(handler), error, size);
  }

  /// It writes all of it.
  template <class Buffers>
  std::size_t write_some(const Buffers& buffers, ErrorCode& error) {
    std::string bytes(boost::asio::buffer_size(buffers), '\0');
    boost::asio::buffer_copy(boost::asio::buffer(bytes), buffers);
    error = transport_.write(bytes);
    return error ? 0 : bytes.size();
  }

  // Beast asks that these exist, and nothing here calls them.
  template <class Buffers>
  std::size_t write_some(const Buffers&);
  template <class Buffers, class... Error>
  std::size_t read_some(const Buffers&, Error&...);

 private:
  template <class Handler>
  void complete(Handler handler, const ErrorCode& error, std::size_t size) {
    boost::asio::post(get_executor(), boost::beast::bind_front_handler(std::move(handler), error, size));
  }

  EventLoop& loop_;
  Transport& transport_;
  std::string unread_;
};

}  // namespace passerby::net
