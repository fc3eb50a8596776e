#include "support/raw_socket.hpp"

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <utility>

#include "support/process.hpp"

namespace passerby::test {

RawSocket::RawSocket(std::uint16_t port) : socket_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  const timeval timeout{.tv_sec = patience.count()};
  setsockopt(socket_, SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout);
  const sockaddr_in address{
      .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
  if (connect(socket_, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) {
    close(socket_);
    throw std::runtime_error("cannot connect to port " + std::to_string(port));
  }
}

RawSocket::~RawSocket() {
  close(socket_);
}

void RawSocket::send(std::string_view bytes) const {
  ::send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
}

std::string RawSocket::line_with(std::string_view part) {
  while (true) {
    const std::size_t end = received_.find('\n');
    if (end == std::string::npos) {
      if (!read_more()) throw std::runtime_error("the connection ended before " + std::string(part));
      continue;
    }
    std::string line = received_.substr(0, end);
    received_.erase(0, end + 1);
    if (line.find(part) != std::string::npos) return line;
  }
}

std::string RawSocket::read_to_end() {
  while (read_more()) {
  }
  return std::exchange(received_, {});
}

bool RawSocket::read_more() {
  std::array<char, 4096> chunk{};
  const ssize_t size = recv(socket_, chunk.data(), chunk.size(), 0);
  if (size < 0 && errno == EAGAIN) throw std::runtime_error("gave up waiting for the server");
  if (size > 0) received_.append(chunk.data(), static_cast<std::size_t>(size));
  return size > 0;
}

}  // namespace passerby::test
