#include "net/acceptor.hpp"

#include <fmt/core.h>

#include <utility>

#include "net/descriptors.hpp"
#include "net/socket_transport.hpp"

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

IpAddress address_of(const tcp::endpoint& endpoint) {
  const asio::ip::address address = endpoint.address();
  return address.is_v4() ? IpAddress(address.to_v4().to_bytes()) : IpAddress(address.to_v6().to_bytes());
}

Peer peer_of(const Socket& socket, const Protection& protection) {
  ErrorCode gone;
  const IpAddress address = address_of(socket.remote_endpoint(gone));
  return {address, protection.exposes(address, address_of(socket.local_endpoint(gone)))};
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
    boost::system::error_code is_taken;
    const bool has_a_wish = address.port == 0 && listening.preferred_port != 0;
    if (has_a_wish) std::ignore = listener_->bind({endpoint.address(), listening.preferred_port}, is_taken);
    if (!has_a_wish || is_taken) listener_->bind(endpoint);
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
    const Peer peer = peer_of(socket, listening_.protection);
    if (std::shared_ptr<Transport> transport =
            open_transport(moved_to(loops_[turn_], std::move(socket)), listening_.send_queue_bytes))
      open({turn_, std::move(transport), peer});
    accept();
  });
}

void Acceptor::open(Accepted accepted) {
  const Protection& protection = listening_.protection;
  const bool from_proxy = protection.proxies.contains(accepted.peer.address);
  const bool has_tls = protection.tls != nullptr;
  const bool may_choose = has_tls && protection.is_tls_optional && !accepted.peer.is_exposed;
  if (!from_proxy && !may_choose) return hand_over(std::move(accepted), has_tls, ProxyHeader::State::absent);

  AddressQuota::Share share = unopened_.take(accepted.peer.address);
  if (!share) return;
  const auto on_opening = [this, has_tls, may_choose, loop = accepted.loop, peer = accepted.peer,
                           share = std::move(share)](Opening opening) {
    const Accepted opened{loop, std::move(opening.transport), {opening.header.client.value_or(peer.address)}};
    // The certificate is renewed on the first loop, and so is used only there.
    loops_.front().post([this, opened, with_tls = may_choose ? opening.begins_tls : has_tls,
                         header = opening.header.state] { hand_over(opened, with_tls, header); });
  };
  EventLoop& loop = loops_[accepted.loop];
  loop.post([&loop, transport = std::move(accepted.transport), from_proxy, may_choose, on_opening] {
    read_opening(loop, transport, {from_proxy, may_choose}, on_opening);
  });
}

void Acceptor::hand_over(Accepted accepted, bool with_tls, ProxyHeader::State header) const {
  if (with_tls) {
    accepted.transport = listening_.protection.tls->protect(std::move(accepted.transport),
                                                            loops_[accepted.loop], tls_refusal_);
    accepted.peer.is_exposed = false;
  }
  on_accept_(std::move(accepted), header);
}

}  // namespace passerby::net
