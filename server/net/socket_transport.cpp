#include "net/socket_transport.hpp"

#include <boost/asio/post.hpp>
#include <boost/asio/write.hpp>

namespace passerby::net {
namespace {

namespace asio = boost::asio;

/// Left to itself, the kernel would keep megabytes for each client that does not read.
constexpr int kernel_send_buffer_bytes = 128 << 10;

class SocketTransport : public Transport, public std::enable_shared_from_this<SocketTransport> {
 public:
  SocketTransport(Socket socket, std::size_t most_queued)
      : socket_(std::move(socket)), most_queued_(most_queued) {}

  void read(std::span<char> into, std::shared_ptr<Reader> reader) override {
    socket_.async_read_some(asio::buffer(into.data(), into.size()),
                            [this, waiting = std::move(reader)](const ErrorCode& error, std::size_t size) {
                              waiting->on_read(failure_ ? failure_ : error, size);
                            });
  }

  /// Nearly always the kernel takes it all at once, which is cheaper than an asynchronous write.
  ErrorCode write(std::string_view bytes) override {
    if (failure_) return failure_;
    if (writing_.empty()) {
      ErrorCode error;
      bytes.remove_prefix(socket_.write_some(asio::buffer(bytes), error));
      if (error && error != asio::error::would_block) return fail(error);
      if (bytes.empty()) return {};
    }
    // Only what waits behind the write in progress counts, so one large packet alone closes nothing.
    if (queued_.size() > most_queued_) return fail(asio::error::no_buffer_space);
    queued_ += bytes;
    if (writing_.empty()) write_queued();
    return {};
  }

  void prefetch() const override { __builtin_prefetch(&writing_); }

  void when_drained(std::function<void()> callback) override {
    on_drained_ = std::move(callback);
    if (writing_.empty() && !failure_) write_queued();
  }

  void finish() override {
    is_finished_ = true;
    if (writing_.empty()) write_queued();
  }

  void close() override { fail(asio::error::operation_aborted); }

 private:
  void write_queued() {
    // Swapped with a new string, so that a client that has caught up gives its memory back.
    std::string().swap(writing_);
    writing_.swap(queued_);
    if (!writing_.empty()) {
      asio::async_write(socket_, asio::buffer(writing_),
                        [this, self = shared_from_this()](const ErrorCode& error, std::size_t) {
                          if (error) {
                            fail(error);
                          } else {
                            write_queued();
                          }
                        });
      return;
    }
    ErrorCode ignored;
    if (is_finished_) socket_.shutdown(Socket::shutdown_send, ignored);
    if (on_drained_) asio::post(socket_.get_executor(), std::exchange(on_drained_, nullptr));
  }

  ErrorCode fail(const ErrorCode& error) {
    if (!failure_) failure_ = error;
    ErrorCode ignored;
    socket_.close(ignored);
    return failure_;
  }

  Socket socket_;
  std::size_t most_queued_;
  ErrorCode failure_;
  bool is_finished_ = false;
  /// What the kernel would not take at once: the part being written, and the part behind it.
  std::string writing_;
  std::string queued_;
  std::function<void()> on_drained_;
};

}  // namespace

std::shared_ptr<Transport> open_transport(Socket socket, std::size_t send_queue_bytes) {
  ErrorCode error;
  socket.set_option(asio::ip::tcp::no_delay(true), error);
  socket.set_option(Socket::send_buffer_size(kernel_send_buffer_bytes), error);
  socket.non_blocking(true, error);
  return error ? nullptr : std::make_shared<SocketTransport>(std::move(socket), send_queue_bytes);
}

}  // namespace passerby::net
