#include "net/game_port.hpp"

namespace passerby::net {
namespace {

constexpr std::string_view tls_refusal =
    R"({"error":{"code":"tls_required","message":"this port speaks only TLS"}})"
    "\n";

constexpr Rejection server_is_full{"busy", phrase("The server is full. Try again later.")};
constexpr Rejection address_is_full{"busy", phrase("Too many are connected from your address.")};
constexpr Rejection bypasses_the_proxy{
    "tls_required", {"this port has no TLS, and takes only what comes through the server's trusted_proxies"}};
constexpr Rejection lacks_a_header{
    "bad_proxy",
    {"this address is among the server's trusted_proxies, and so must begin with a PROXY header"}};

}  // namespace

GamePort::GamePort(std::span<EventLoop> loops, const Listening& listening, std::size_t most_connections,
                   ConnectionId first_id, OnArrival on_arrival)
    : loops_(loops),
      first_id_(first_id),
      on_arrival_(std::move(on_arrival)),
      proxies_(listening.protection.proxies),
      quota_(listening.per_address, most_connections),
      arrivals_(loops.size()),
      acceptor_(loops, listening, tls_refusal, [this](Accepted client, ProxyHeader::State header) {
        const Rejection* rejection = objection_to(client.peer, header);
        let_in(std::move(client), rejection);
      }) {}

/// If a proxy could leave the header out, then a client behind it could write its own.
const Rejection* GamePort::objection_to(const Peer& peer, ProxyHeader::State header) const {
  if (peer.is_exposed) return &bypasses_the_proxy;
  return header != ProxyHeader::State::complete && proxies_.contains(peer.address) ? &lacks_a_header
                                                                                   : nullptr;
}

void GamePort::let_in(Accepted client, const Rejection* rejection) {
  Arrival arrival{
      .transport = std::move(client.transport), .address = client.peer.address, .rejection = rejection};
  if (rejection == nullptr) arrival.share = quota_.take(arrival.address);
  if (!arrival.share) {
    ++turned_away_;
    if (rejection == nullptr) arrival.rejection = quota_.is_used_up() ? &server_is_full : &address_is_full;
    arrival.share = unwelcome_.take(arrival.address);
    if (!arrival.share) return;
  }
  const std::size_t loop = client.loop;
  arrival.id = ConnectionId{raw(first_id_) + ++arrivals_[loop] * loops_.size() + loop};
  loops_[loop].post([this, arrival = std::move(arrival)] { on_arrival_(arrival); });
}

}  // namespace passerby::net
