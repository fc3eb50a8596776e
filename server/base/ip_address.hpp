#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace passerby {

/// An IPv4 address is held in its IPv6 form, so it is the same whichever kind of socket it came by.
class IpAddress {
 public:
  using Bytes = std::array<std::uint8_t, 16>;

  IpAddress() = default;
  /// From 4 bytes or 16, in network order.
  explicit IpAddress(std::span<const std::uint8_t> bytes);
  static std::optional<IpAddress> parse(std::string_view text);

  [[nodiscard]] bool is_v4() const;
  [[nodiscard]] bool is_loopback() const;
  /// With only the first so many of its 128 bits.
  [[nodiscard]] IpAddress prefix(unsigned bits) const;
  /// What limits count by: an IPv4 address, or an IPv6 network of 64 bits, since one host may have it all.
  [[nodiscard]] IpAddress host() const { return is_v4() ? *this : prefix(64); }
  /// The same with 48 bits, which one person can have for nothing.
  [[nodiscard]] IpAddress site() const { return is_v4() ? *this : prefix(48); }
  [[nodiscard]] std::string to_string() const;

  auto operator<=>(const IpAddress&) const = default;

 private:
  Bytes bytes_{};
};

/// A set of addresses, as a setting lists them.
class IpNetworks {
 public:
  IpNetworks() = default;
  /// Each must pass `is_network`.
  explicit IpNetworks(const std::vector<std::string>& networks);

  /// An address, or one with the length of a prefix, such as `10.0.0.0/8`.
  static bool is_network(const std::string& text) { return parse(text).has_value(); }

  [[nodiscard]] bool contains(const IpAddress& address) const;
  [[nodiscard]] bool empty() const { return networks_.empty(); }

 private:
  struct Network {
    IpAddress first;
    unsigned bits;
  };

  static std::optional<Network> parse(std::string_view text);

  std::vector<Network> networks_;
};

}  // namespace passerby
