#pragma once

#include "base/ip_address.hpp"
#include "net/tls.hpp"

namespace passerby::net {

/// What keeps a port's secrets from strangers.
struct Protection {
  /// Null for plain TCP.
  const Tls* tls = nullptr;
  /// They are believed about who the client is, and to have spoken TLS with it.
  IpNetworks proxies;
  /// The operator's word that no stranger can listen.
  bool is_private_network = false;
  /// With `tls`: whether a peer that is not exposed may do without.
  bool is_tls_optional = false;

  /// Whether strangers could read a connection between these addresses, if it had no TLS.
  [[nodiscard]] bool exposes(const IpAddress& peer, const IpAddress& own) const {
    const bool is_on_this_host = peer.is_loopback() || peer == own;
    return !is_on_this_host && !is_private_network && !proxies.contains(peer);
  }
};

}  // namespace passerby::net
