#pragma once

#include <boost/system/error_code.hpp>
#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace passerby::net {

using ErrorCode = boost::system::error_code;

/// A stream of bytes to and from one peer: a socket, or TLS or WebSocket over another transport.
/// It is used on its loop's one thread.
class Transport {
 public:
  class Reader {
   public:
    virtual ~Reader() = default;
    /// The end of the stream is the error `eof`. Without an error, the size may still be 0.
    virtual void on_read(const ErrorCode& error, std::size_t size) = 0;
  };

  virtual ~Transport() = default;

  /// One at a time, and the answer never comes from within the call. The reader must own the transport.
  virtual void read(std::span<char> into, std::shared_ptr<Reader> reader) = 0;

  /// Takes all of the bytes at once, and never waits. It fails with `no_buffer_space` if the peer has left
  /// too much unread, and after any failure nothing more is sent.
  virtual ErrorCode write(std::string_view bytes) = 0;
  /// Brings what `write` will read into the cache.
  virtual void prefetch() const = 0;
  /// Calls back later, unless the transport fails, when the kernel has all that was written.
  virtual void when_drained(std::function<void()> callback) = 0;

  /// Ends the stream behind what was written. Reading goes on.
  virtual void finish() = 0;
  virtual void close() = 0;
};

template <class Callback>
std::shared_ptr<Transport::Reader> reader_from(Callback callback) {
  struct Adapter : Transport::Reader {
    explicit Adapter(Callback given) : call(std::move(given)) {}
    void on_read(const ErrorCode& error, std::size_t size) override { call(error, size); }

    Callback call;
  };
  return std::make_shared<Adapter>(std::move(callback));
}

/// A transport that is carried by another.
class Layer : public Transport {
 public:
  explicit Layer(std::shared_ptr<Transport> carrier) : below(std::move(carrier)) {}

  void when_drained(std::function<void()> callback) override { below->when_drained(std::move(callback)); }
  void prefetch() const override { below->prefetch(); }
  void close() override { below->close(); }

 protected:
  std::shared_ptr<Transport> below;
};

}  // namespace passerby::net
