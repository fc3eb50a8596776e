#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "store/accounts/jose.hpp"

/// A ticket is a JSON Web Token by which a login service vouches for a player, such as an OpenID Connect ID
/// token.
namespace passerby::store {

struct Ticket {
  /// The service's own, unchanging id for the user.
  std::string subject;
  /// For the character that is made at the first login. It may be empty.
  std::string name;
  std::chrono::sys_seconds expiry;
  /// Empty if it may be used again.
  std::string id;
};

struct TicketRules {
  enum class Freshness : bool { as_kept, newest };

  /// Empty for none, and so is the issuer.
  std::string secret;
  std::string issuer;
  std::vector<std::string> audience;
  /// Absent if there are none. The newest are asked for only when those that were kept do not fit.
  std::function<std::shared_ptr<const jose::Keys>(Freshness)> public_keys;
};

std::string sign_ticket(const Ticket& ticket, std::string_view secret, const std::string& issuer = "",
                        const std::string& audience = "");

/// Throws `Refusal` unless the token is well formed, signed with a known key, meant for this game and valid
/// at `now`.
Ticket read_ticket(std::string_view token, const TicketRules& rules, std::chrono::sys_seconds now);

}  // namespace passerby::store
