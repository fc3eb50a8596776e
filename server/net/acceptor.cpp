#include "net/acceptor.hpp"

#include <fmt/core.h>

namespace passerby::net {

namespace asio = boost::asio;
using asio::ip::tcp;

Acceptor::Acceptor(EventLoop& loop, const Address& address, std::function<void(Socket)> on_accept)
    : acceptor_(loop.context()), on_accept_(std::move(on_accept)), retry_(loop, [this] { accept(); }) {
  try {
    const tcp::endpoint endpoint(asio::ip::make_address(address.host), address.port);
    acceptor_.open(endpoint.protocol());
    acceptor_.set_option(tcp::acceptor::reuse_address(true));
    acceptor_.bind(endpoint);
    acceptor_.listen();
  } catch (const boost::system::system_error& error) {
    throw std::runtime_error(
        fmt::format("cannot listen on {}: {}", address.to_string(), error.code().message()));
  }
  accept();
}

Address Acceptor::address() const {
  const tcp::endpoint endpoint = acceptor_.local_endpoint();
  return {endpoint.address().to_string(), endpoint.port()};
}

void Acceptor::accept() {
  acceptor_.async_accept([this](const ErrorCode& error, Socket socket) {
    if (error == asio::error::operation_aborted) return;
    if (error) {
      // Most likely there are no file descriptors left, and trying again at once would spin.
      retry_.fire_at(Clock::now() + std::chrono::milliseconds(100));
      return;
    }
    on_accept_(std::move(socket));
    accept();
  });
}

}  // namespace passerby::net
