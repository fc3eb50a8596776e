#include "tools/framing/transport.hpp"

#include <fmt/core.h>
#include <poll.h>
#include <unistd.h>

#include "base/unicode.hpp"
#include "content/numbers.hpp"

namespace passerby::tools {

namespace {

constexpr std::size_t most_header_bytes = 4096;
constexpr std::size_t most_body_bytes = std::size_t{64} << 20;

std::size_t length_in(const std::string& headers) {
  constexpr std::string_view name = "content-length:";
  const std::string lower = unicode::to_lower(headers) + '\r';
  const std::size_t found = lower.find(name);
  const std::size_t value = found + name.size();
  const auto length =
      found == std::string::npos
          ? std::nullopt
          : content::parse_number<std::size_t>(
                unicode::trimmed(std::string_view(lower).substr(value, lower.find('\r', value) - value)), 0,
                most_body_bytes);
  if (!length)
    throw std::runtime_error("a message from the editor has no Content-Length, or one over 64 MiB");
  return *length;
}

}  // namespace

std::optional<std::string> Transport::receive() {
  constexpr std::string_view blank_line = "\r\n\r\n";
  while (unread_.find(blank_line) == std::string::npos) {
    if (unread_.size() > most_header_bytes)
      throw std::runtime_error("the input does not begin with a header such as Content-Length");
    if (!read_more()) return std::nullopt;
  }
  const std::size_t start = unread_.find(blank_line) + blank_line.size();
  const std::size_t length = length_in(unread_.substr(0, start));
  while (unread_.size() < start + length) {
    if (!read_more()) return std::nullopt;
  }
  std::string body = unread_.substr(start, length);
  unread_.erase(0, start + length);
  return body;
}

bool Transport::has_more(std::chrono::milliseconds patience) const {
  pollfd waiting{.fd = input_, .events = POLLIN};
  return !unread_.empty() || poll(&waiting, 1, static_cast<int>(patience.count())) > 0;
}

void Transport::send(std::string_view body) {
  fmt::print(output_, "Content-Length: {}\r\n\r\n{}", body.size(), body);
  std::fflush(output_);
}

bool Transport::read_more() {
  std::array<char, 1 << 16> chunk{};
  const ssize_t size = read(input_, chunk.data(), chunk.size());
  if (size > 0) unread_.append(chunk.data(), static_cast<std::size_t>(size));
  return size > 0 || (size < 0 && errno == EINTR);
}

}  // namespace passerby::tools
