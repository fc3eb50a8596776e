#pragma once

#include <optional>
#include <string_view>

#include "base/ip_address.hpp"

/// The two ways in which a proxy says whom it speaks for.
namespace passerby::net {

/// What HAProxy's PROXY protocol, of version 1 or 2, puts at the start of a stream.
struct ProxyHeader {
  enum class State : std::uint8_t { incomplete, absent, malformed, complete };

  static ProxyHeader at_start_of(std::string_view bytes);

  State state = State::incomplete;
  std::size_t size = 0;
  /// Nothing if the proxy speaks for itself, as in a health check.
  std::optional<IpAddress> client;
};

/// The client, given the `X-Forwarded-For` of a request from `sender`. Each proxy adds the address that it
/// sees, so the list is believed from its end for as long as trusted proxies wrote it. Nothing if one of
/// those entries is no address.
std::optional<IpAddress> forwarded_client(IpAddress sender, std::string_view forwarded_for,
                                          const IpNetworks& trusted);

}  // namespace passerby::net
