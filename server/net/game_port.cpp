#include "net/game_port.hpp"

namespace passerby::net {
namespace {

constexpr std::string_view tls_refusal =
    R"({"error":{"code":"tls_required","message":"this port speaks only TLS"}})"
    "\n";

}  // namespace

GamePort::GamePort(std::span<EventLoop> loops, const Listening& listening, std::size_t most_connections,
                   ConnectionId first_id, OnArrival on_arrival)
    : loops_(loops),
      first_id_(first_id),
      on_arrival_(std::move(on_arrival)),
      quota_(listening.per_address, most_connections),
      arrivals_(loops.size()),
      acceptor_(loops, listening, tls_refusal, [this](std::size_t loop, std::shared_ptr<Channel> channel) {
        adopt(loop, std::move(channel));
      }) {}

void GamePort::adopt(std::size_t loop, std::shared_ptr<Channel> channel) {
  const std::string address = channel->peer();
  Arrival arrival{.channel = std::move(channel), .share = quota_.take(address)};
  if (!arrival.share) {
    ++turned_away_;
    arrival.unwelcome_because = quota_.is_used_up() ? "the server is full; try again later"
                                                    : "too many are connected from your address";
    arrival.share = unwelcome_.take(address);
    if (!arrival.share) return;
  }
  arrival.id = ConnectionId{raw(first_id_) + ++arrivals_[loop] * loops_.size() + loop};
  loops_[loop].post([this, arrival = std::move(arrival)] { on_arrival_(arrival); });
}

}  // namespace passerby::net
