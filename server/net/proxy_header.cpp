#include "net/proxy_header.hpp"

#include <algorithm>
#include <sstream>

#include "base/unicode.hpp"

namespace passerby::net {
namespace {

using HeaderState = ProxyHeader::State;

constexpr std::string_view text_signature = "PROXY ";
constexpr std::string_view binary_signature{"\r\n\r\n\0\r\nQUIT\n", 12};

/// Such as `PROXY TCP4 192.0.2.1 192.0.2.9 50000 7777`.
ProxyHeader text_header(std::string_view bytes) {
  constexpr std::size_t longest = 107;
  const std::size_t end = bytes.substr(0, longest).find("\r\n");
  if (end == std::string_view::npos)
    return {bytes.size() < longest ? HeaderState::incomplete : HeaderState::malformed};
  std::istringstream words{std::string(bytes.substr(text_signature.size(), end - text_signature.size()))};
  std::string family;
  std::string source;
  std::string destination;
  std::uint16_t port = 0;
  words >> family >> source >> destination >> port >> port;
  if (family == "UNKNOWN") return {HeaderState::complete, end + 2};
  const std::optional<IpAddress> client = IpAddress::parse(source);
  if (words.fail() || !words.eof() || (family != "TCP4" && family != "TCP6") || !client)
    return {HeaderState::malformed};
  return {HeaderState::complete, end + 2, client};
}

/// The signature, a version and a command, a family and a transport, and the length of the rest.
ProxyHeader binary_header(std::string_view bytes) {
  constexpr std::size_t fixed = binary_signature.size() + 4;
  constexpr std::uint8_t for_itself = 0x20;
  constexpr std::uint8_t for_a_client = 0x21;
  if (bytes.size() < fixed) return {HeaderState::incomplete};
  const std::span octets(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
  const auto fields = octets.subspan(binary_signature.size());
  const std::size_t size = fixed + (std::size_t{fields[2]} << 8 | fields[3]);
  if (fields[0] != for_itself && fields[0] != for_a_client) return {HeaderState::malformed};
  if (bytes.size() < size) return {HeaderState::incomplete};

  const int family = fields[1] >> 4;
  if (fields[0] == for_itself || (family != 1 && family != 2)) return {HeaderState::complete, size};
  const std::size_t address_bytes = family == 1 ? 4 : 16;
  if (size < fixed + 2 * (address_bytes + sizeof(std::uint16_t))) return {HeaderState::malformed};
  return {HeaderState::complete, size, IpAddress(octets.subspan(fixed, address_bytes))};
}

/// Some proxies write `192.0.2.1:50000` or `[2001:db8::1]:50000`.
std::string_view without_port(std::string_view entry) {
  if (entry.starts_with('[')) return entry.substr(1, entry.find(']') - 1);
  return std::ranges::count(entry, ':') == 1 ? entry.substr(0, entry.find(':')) : entry;
}

}  // namespace

ProxyHeader ProxyHeader::at_start_of(std::string_view bytes) {
  if (bytes.starts_with(text_signature)) return text_header(bytes);
  if (bytes.starts_with(binary_signature)) return binary_header(bytes);
  const bool may_become_one = text_signature.starts_with(bytes) || binary_signature.starts_with(bytes);
  return {may_become_one ? State::incomplete : State::absent};
}

std::optional<IpAddress> forwarded_client(IpAddress sender, std::string_view forwarded_for,
                                          const IpNetworks& trusted) {
  while (trusted.contains(sender) && !forwarded_for.empty()) {
    const std::size_t comma = forwarded_for.rfind(',');
    const bool is_first = comma == std::string_view::npos;
    const std::string_view entry = unicode::trimmed(forwarded_for.substr(is_first ? 0 : comma + 1));
    forwarded_for = forwarded_for.substr(0, is_first ? 0 : comma);
    if (entry.empty()) continue;
    const std::optional<IpAddress> named = IpAddress::parse(without_port(entry));
    if (!named) return std::nullopt;
    sender = *named;
  }
  return sender;
}

}  // namespace passerby::net
