// The least that any server of the `field` workload must do: read the inputs, and send one packet to
// each client at each tick. It is given the packet's size, and runs until it is killed.
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/epoll.h>
#include <sys/socket.h>
#include <sys/timerfd.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <span>
#include <string>
#include <vector>

#include "protocol/framing.hpp"
#include "protocol/snapshot_codec.hpp"
#include "protocol/wire.hpp"

namespace passerby::bench {
namespace {

constexpr int rate = 20;

/// A real snapshot, so that the clients have the same reading to do.
std::string packet_of(std::size_t bytes) {
  constexpr std::size_t header_bytes = 3;
  constexpr wire::snapshot::Record move{wire::snapshot::Change::move, 1000, {200'000, 200'000, 141, -141}};
  std::string records;
  std::string one_move;
  wire::snapshot::append_record(one_move, move);
  while (header_bytes + records.size() + one_move.size() <= bytes) records += one_move;
  while (header_bytes + records.size() < bytes)
    wire::snapshot::append_record(records, {wire::snapshot::Change::leave, 2});
  std::string packet;
  wire::snapshot::append_frame(packet, 1, records);
  return packet;
}

class Floor {
 public:
  explicit Floor(std::size_t packet_bytes) : packet_(packet_of(packet_bytes)) {
    wire::ServerMessage message;
    message.mutable_welcome()->set_id(1);
    message.mutable_welcome()->set_rate(rate);
    wire::append_frame(welcome_, message);

    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    auto* generic = reinterpret_cast<sockaddr*>(&address);
    socklen_t size = sizeof address;
    if (bind(listener_, generic, size) != 0 || listen(listener_, SOMAXCONN) != 0 ||
        getsockname(listener_, generic, &size) != 0) {
      throw std::runtime_error("cannot listen");
    }
    constexpr timespec period{.tv_nsec = 1'000'000'000 / rate};
    constexpr itimerspec schedule{period, period};
    timerfd_settime(timer_, 0, &schedule, nullptr);
    watch(listener_);
    watch(timer_);
    std::printf("ready tcp=127.0.0.1:%d\n", ntohs(address.sin_port));
    std::fflush(stdout);
  }

  [[noreturn]] void run() {
    std::array<epoll_event, 1024> events{};
    while (true) {
      const int count = epoll_wait(poller_, events.data(), static_cast<int>(events.size()), -1);
      for (const epoll_event& event : std::span(events.data(), std::max(count, 0))) {
        const int descriptor = event.data.fd;
        if (descriptor == listener_) {
          admit();
        } else if (read(descriptor, input_.data(), input_.size()) <= 0) {
          std::erase(clients_, descriptor);
          close(descriptor);
        } else if (descriptor == timer_) {
          for (const int client : clients_) send(client, packet_.data(), packet_.size(), MSG_NOSIGNAL);
        }
      }
    }
  }

 private:
  void watch(int descriptor) const {
    epoll_event event{.events = EPOLLIN, .data = {.fd = descriptor}};
    epoll_ctl(poller_, EPOLL_CTL_ADD, descriptor, &event);
  }

  void admit() {
    const int client = accept4(listener_, nullptr, nullptr, SOCK_NONBLOCK);
    if (client < 0) return;
    const int on = 1;
    setsockopt(client, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    send(client, welcome_.data(), welcome_.size(), MSG_NOSIGNAL);
    clients_.push_back(client);
    watch(client);
  }

  int poller_ = epoll_create1(0);
  int listener_ = socket(AF_INET, SOCK_STREAM, 0);
  int timer_ = timerfd_create(CLOCK_MONOTONIC, 0);
  std::string packet_;
  std::string welcome_;
  std::vector<int> clients_;
  std::array<char, 512> input_{};
};

}  // namespace
}  // namespace passerby::bench

int main(int count, char** arguments) try {
  if (count != 2) throw std::runtime_error("usage: passerby_peer_sockets PACKET_BYTES");
  passerby::bench::Floor(std::stoul(arguments[1])).run();
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
