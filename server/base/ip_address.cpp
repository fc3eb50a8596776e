#include "base/ip_address.hpp"

#include <arpa/inet.h>

#include <algorithm>
#include <charconv>

namespace passerby {
namespace {

constexpr std::array<std::uint8_t, 12> ipv4_prefix{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xff, 0xff};
constexpr unsigned ipv6_bits = 128;
constexpr unsigned ipv4_bits = 32;

bool is_written_as_ipv6(std::string_view text) {
  return text.find(':') != std::string_view::npos;
}

}  // namespace

IpAddress::IpAddress(std::span<const std::uint8_t> bytes) {
  std::ranges::copy(ipv4_prefix, bytes_.begin());
  std::ranges::copy_backward(bytes, bytes_.end());
}

std::optional<IpAddress> IpAddress::parse(std::string_view text) {
  const bool is_ipv6 = is_written_as_ipv6(text);
  Bytes bytes{};
  if (text.find('\0') != std::string_view::npos ||
      inet_pton(is_ipv6 ? AF_INET6 : AF_INET, std::string(text).c_str(), bytes.data()) != 1)
    return std::nullopt;
  return IpAddress(std::span(bytes).first(is_ipv6 ? sizeof(in6_addr) : sizeof(in_addr)));
}

bool IpAddress::is_v4() const {
  return std::ranges::equal(ipv4_prefix, std::span(bytes_).first(ipv4_prefix.size()));
}

bool IpAddress::is_loopback() const {
  return is_v4() ? bytes_[ipv4_prefix.size()] == IN_LOOPBACKNET
                 : std::ranges::equal(bytes_, in6addr_loopback.s6_addr);
}

IpAddress IpAddress::prefix(unsigned bits) const {
  IpAddress cut = *this;
  for (std::uint8_t& byte : cut.bytes_) {
    const unsigned kept = std::min(bits, 8U);
    byte &= static_cast<std::uint8_t>(0xff00 >> kept);
    bits -= kept;
  }
  return cut;
}

std::string IpAddress::to_string() const {
  std::array<char, INET6_ADDRSTRLEN> text{};
  return inet_ntop(is_v4() ? AF_INET : AF_INET6, &bytes_[is_v4() ? ipv4_prefix.size() : 0], text.data(),
                   text.size());
}

IpNetworks::IpNetworks(const std::vector<std::string>& networks) {
  for (const std::string& text : networks) networks_.push_back(parse(text).value());
}

bool IpNetworks::contains(const IpAddress& address) const {
  return std::ranges::any_of(networks_,
                             [&](const Network& each) { return address.prefix(each.bits) == each.first; });
}

std::optional<IpNetworks::Network> IpNetworks::parse(std::string_view text) {
  const std::size_t slash = text.find('/');
  const std::optional<IpAddress> address = IpAddress::parse(text.substr(0, slash));
  const unsigned most = is_written_as_ipv6(text) ? ipv6_bits : ipv4_bits;
  unsigned bits = most;
  if (slash != std::string_view::npos) {
    const auto [end, error] = std::from_chars(text.data() + slash + 1, text.data() + text.size(), bits);
    if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  }
  if (!address || bits > most) return std::nullopt;
  bits += ipv6_bits - most;
  return Network{address->prefix(bits), bits};
}

}  // namespace passerby
