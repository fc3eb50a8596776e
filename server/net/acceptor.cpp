#include "net/acceptor.hpp"

#include <fmt/core.h>
#include <utility>

#include "net/descriptors.hpp"
#include "net/socket_channel.hpp"

namespace passerby::net {

namespace asio = boost::asio;
using asio::ip::tcp;

struct Acceptor::Listener : asio::basic_socket_acceptor<tcp, asio::io_context::executor_type> {
  using basic_socket_acceptor::basic_socket_acceptor;
};

Acceptor::Acceptor(EventLoop& loop, const Listening& listening, std::string_view tls_refusal,
                   std::function<void(std::shared_ptr<Channel>)> on_accept)
    : loop_(loop),
      listening_(listening),
      tls_refusal_(tls_refusal),
      on_accept_(std::move(on_accept)),
      listener_(std::make_unique<Listener>(loop.context())),
      retry_(loop, [this] { accept(); }) {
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
    if (std::shared_ptr<Channel> channel = open_channel(std::move(socket), listening_.send_queue_bytes))
      on_accept_(listening_.tls == nullptr ? channel : listening_.tls->protect(channel, loop_, tls_refusal_));
    accept();
  });
}

}  // namespace passerby::net
