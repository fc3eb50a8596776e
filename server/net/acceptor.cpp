#include "net/acceptor.hpp"

#include <fmt/core.h>
#include <utility>

#include "net/descriptors.hpp"
#include "net/socket_channel.hpp"

namespace passerby::net {

namespace asio = boost::asio;
using asio::ip::tcp;

namespace {

/// It is closed if that fails.
Socket moved_to(EventLoop& loop, Socket socket) {
  if (socket.get_executor() == loop.context().get_executor()) return socket;
  ErrorCode error;
  Socket moved(loop.context());
  const tcp protocol = socket.local_endpoint(error).protocol();
  const int descriptor = socket.release(error);
  if (moved.assign(protocol, descriptor, error)) ::close(descriptor);
  return moved;
}

}  // namespace

struct Acceptor::Listener : asio::basic_socket_acceptor<tcp, asio::io_context::executor_type> {
  using basic_socket_acceptor::basic_socket_acceptor;
};

Acceptor::Acceptor(std::span<EventLoop> loops, const Listening& listening, std::string_view tls_refusal,
                   OnAccept on_accept)
    : loops_(loops),
      listening_(listening),
      tls_refusal_(tls_refusal),
      on_accept_(std::move(on_accept)),
      listener_(std::make_unique<Listener>(loops.front().context())),
      retry_(loops.front(), [this] { accept(); }) {
  const Address& address = listening.address;
  try {
    const tcp::endpoint endpoint(asio::ip::make_address(address.host), address.port);
    listener_->open(endpoint.protocol());
    listener_->set_option(tcp::acceptor::reuse_address(true));
    listener_->bind(endpoint);
    listener_->listen();
  } catch (const boost::system::system_error& error) {
    throw std::runtime_error(
        fmt::format("cannot listen on {}: {}", address.to_string(), error.code().message()));
  }
  accept();
}

Acceptor::~Acceptor() = default;

Address Acceptor::address() const {
  const tcp::endpoint endpoint = listener_->local_endpoint();
  return {endpoint.address().to_string(), endpoint.port()};
}

void Acceptor::accept() {
  listener_->async_accept([this](const ErrorCode& error, Socket socket) {
    if (error == asio::error::operation_aborted) return;
    if (error) {
      // Most likely there are no file descriptors left, and trying again at once would spin.
      retry_.fire_at(Clock::now() + std::chrono::milliseconds(100));
      return;
    }
    // The kernel gives the lowest that is free, so a high one shows that few are left.
    if (!listening_.is_for_operators &&
        std::cmp_greater_equal(socket.native_handle(), descriptors_for_players()))
      return accept();
    turn_ = (turn_ + 1) % loops_.size();
    EventLoop& loop = loops_[turn_];
    if (std::shared_ptr<Channel> channel =
            open_channel(moved_to(loop, std::move(socket)), listening_.send_queue_bytes))
      on_accept_(turn_,
                 listening_.tls == nullptr ? channel : listening_.tls->protect(channel, loop, tls_refusal_));
    accept();
  });
}

}  // namespace passerby::net
