#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace passerby::bus {

struct NatsServer {
  /// `host` or `host:port`. It is the one part that may be shown.
  std::string address;
  bool needs_tls = false;
  /// A token, if there is no password.
  std::string user;
  std::string password;

  bool operator==(const NatsServer&) const = default;
};

/// Reads URLs with commas between them. One without a scheme has that of the one before. Throws
/// `std::runtime_error`, which quotes nothing of them.
std::vector<NatsServer> nats_servers_in(std::string_view urls);

}  // namespace passerby::bus
