#include "net/opening.hpp"

#include <array>

namespace passerby::net {
namespace {

constexpr std::chrono::seconds time_to_open{10};
constexpr char tls_handshake_record = 0x16;

/// A transport with some bytes put back.
class Rewound : public Layer {
 public:
  Rewound(std::shared_ptr<Transport> carrier, EventLoop& loop, std::string unread)
      : Layer(std::move(carrier)), loop_(loop), unread_(std::move(unread)) {}

  void read(std::span<char> into, std::shared_ptr<Reader> reader) override {
    if (unread_.empty()) return below->read(into, std::move(reader));
    const std::size_t size = unread_.copy(into.data(), into.size());
    unread_.erase(0, size).shrink_to_fit();
    loop_.post([waiting = std::move(reader), size] { waiting->on_read({}, size); });
  }

  ErrorCode write(std::string_view bytes) override { return below->write(bytes); }
  void finish() override { below->finish(); }

 private:
  EventLoop& loop_;
  std::string unread_;
};

class OpeningReader : public Transport::Reader, public std::enable_shared_from_this<OpeningReader> {
 public:
  OpeningReader(EventLoop& loop, std::shared_ptr<Transport> transport, Awaited awaited,
                std::function<void(Opening)> callback)
      : loop_(loop), transport_(std::move(transport)), awaited_(awaited), callback_(std::move(callback)) {
    patience_.fire_at(Clock::now() + time_to_open);
  }

  void on_read(const ErrorCode& error, std::size_t size) override {
    if (error) return;
    received_.append(chunk_.data(), size);
    Opening opening;
    if (awaited_.proxy_header) opening.header = ProxyHeader::at_start_of(received_);
    if (opening.header.state == ProxyHeader::State::incomplete ||
        (awaited_.first_byte && received_.size() == opening.header.size))
      return transport_->read(chunk_, shared_from_this());
    opening.begins_tls = received_[opening.header.size] == tls_handshake_record;
    opening.transport = std::make_shared<Rewound>(transport_, loop_, received_.substr(opening.header.size));
    callback_(std::move(opening));
  }

 private:
  EventLoop& loop_;
  std::shared_ptr<Transport> transport_;
  Awaited awaited_;
  std::function<void(Opening)> callback_;
  Timer patience_{loop_, [this] { transport_->close(); }};
  std::string received_;
  std::array<char, 512> chunk_{};
};

}  // namespace

void read_opening(EventLoop& loop, std::shared_ptr<Transport> transport, Awaited awaited,
                  std::function<void(Opening)> callback) {
  std::make_shared<OpeningReader>(loop, std::move(transport), awaited, std::move(callback))->on_read({}, 0);
}

}  // namespace passerby::net
