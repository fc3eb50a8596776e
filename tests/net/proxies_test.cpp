// tests/web/proxy.test.js puts the daemon behind a real HAProxy.
#include <gtest/gtest.h>

#include "net/protection.hpp"
#include "net/proxy_header.hpp"
#include "support/addresses.hpp"

namespace passerby::net {
namespace {

using namespace std::string_literals;
using HeaderState = ProxyHeader::State;

std::string binary_header(char command, char family, const std::string& rest) {
  return "\r\n\r\n\0\r\nQUIT\n"s + command + family + '\0' + static_cast<char>(rest.size()) + rest;
}

TEST(IpNetworks, HoldWhatTheirPrefixesSay) {
  const IpNetworks networks({"10.1.2.3/9", "2001:db8::/32", "192.0.2.1"});
  for (const char* inside :
       {"10.0.0.0", "10.127.255.255", "::ffff:10.0.0.1", "2001:db8:ffff::1", "192.0.2.1"})
    EXPECT_TRUE(networks.contains(ip(inside))) << inside;
  for (const char* outside : {"10.128.0.0", "::10.0.0.1", "2001:db9::", "192.0.2.2"})
    EXPECT_FALSE(networks.contains(ip(outside))) << outside;
  EXPECT_FALSE(IpNetworks({"0.0.0.0/0"}).contains(ip("2001:db8::1")));
  for (const char* wrong : {"", "10.0.0.0/33", "10.0.0.0/", "10.0.0.0/8x", "::/129", "proxy", "10.0.0/8"})
    EXPECT_FALSE(IpNetworks::is_network(wrong)) << wrong;
}

TEST(Protection, OnlyThisHostAProxyOrAPrivateNetworkNeedsNoTls) {
  const IpAddress own = ip("192.0.2.1");
  const Protection by_proxy{.proxies = IpNetworks({"192.0.2.2"})};
  for (const char* peer : {"127.0.0.9", "::1", "192.0.2.1", "192.0.2.2"})
    EXPECT_FALSE(by_proxy.exposes(ip(peer), own)) << peer;
  EXPECT_TRUE(by_proxy.exposes(ip("192.0.2.3"), own));
  EXPECT_FALSE(Protection{.is_private_network = true}.exposes(ip("192.0.2.3"), own));
}

TEST(ProxyHeader, NamesTheClientHoweverItIsCutUp) {
  const std::vector<std::pair<std::string, std::optional<IpAddress>>> headers{
      {"PROXY TCP4 192.0.2.1 192.0.2.9 50000 7777\r\n", ip("192.0.2.1")},
      {"PROXY TCP6 2001:db8::1 ::1 50000 7777\r\n", ip("2001:db8::1")},
      {"PROXY UNKNOWN\r\n", std::nullopt},
      {binary_header(0x21, 0x11, "\xc0\0\2\1"s + std::string(8, '\1') + "extensions"), ip("192.0.2.1")},
      {binary_header(0x21, 0x21, "\x20\1\x0d\xb8"s + std::string(32, '\0')), ip("2001:db8::")},
      {binary_header(0x20, 0, ""), std::nullopt}};
  for (const auto& [bytes, client] : headers) {
    for (std::size_t size = 0; size < bytes.size(); ++size)
      EXPECT_EQ(ProxyHeader::at_start_of(bytes.substr(0, size)).state, HeaderState::incomplete) << bytes;
    const ProxyHeader header = ProxyHeader::at_start_of(bytes + "{}");
    EXPECT_EQ(std::tuple(header.state, header.size, header.client),
              std::tuple(HeaderState::complete, bytes.size(), client));
  }
}

TEST(ProxyHeader, IsToldFromOtherOpeningsAndFromDamage) {
  for (const char* other : {"{", "PSBY", "POST /", "\x16\x03"})
    EXPECT_EQ(ProxyHeader::at_start_of(other).state, HeaderState::absent) << other;
  for (const std::string& damaged :
       {"PROXY TCP4 nobody 192.0.2.9 1 2\r\n"s, "PROXY TCP4 192.0.2.1 192.0.2.9 1\r\n"s,
        "PROXY UDP4 192.0.2.1 192.0.2.9 1 2\r\n"s, "PROXY " + std::string(200, 'x'),
        binary_header(0x31, 0x11, std::string(12, '\1')), binary_header(0x21, 0x21, std::string(12, '\1'))})
    EXPECT_EQ(ProxyHeader::at_start_of(damaged).state, HeaderState::malformed) << damaged;
}

TEST(ForwardedFor, IsBelievedOnlyAsFarAsTrustedProxiesWroteIt) {
  const IpNetworks trusted({"10.0.0.0/8"});
  const auto client = [&](const char* sender, const char* list) {
    return forwarded_client(ip(sender), list, trusted);
  };
  EXPECT_EQ(client("10.0.0.1", "198.51.100.7, 192.0.2.1, 10.0.0.2"), ip("192.0.2.1"));
  EXPECT_EQ(client("10.0.0.1", "what the client wrote,192.0.2.1:50000"), ip("192.0.2.1"));
  EXPECT_EQ(client("10.0.0.1", "[2001:db8::1]:50000"), ip("2001:db8::1"));
  EXPECT_EQ(client("10.0.0.1", ""), ip("10.0.0.1"));
  EXPECT_EQ(client("192.0.2.1", "198.51.100.7"), ip("192.0.2.1"));
  EXPECT_EQ(client("10.0.0.1", "192.0.2.1, unknown"), std::nullopt);
}

}  // namespace
}  // namespace passerby::net
