#pragma once

#include <chrono>
#include <string>
#include <string_view>

/// A ticket is a JSON Web Token signed with HS256, which a login service can make in any language.
namespace passerby::store {

struct Ticket {
  /// The service's own, unchanging id for the user.
  std::string subject;
  /// For the character that is made at the first login.
  std::string name;
  std::chrono::sys_seconds expiry;
};

std::string sign_ticket(const Ticket& ticket, std::string_view secret);

/// Throws `Refusal` unless the token is well formed, signed with `secret` and valid at `now`.
Ticket read_ticket(std::string_view token, std::string_view secret, std::chrono::sys_seconds now);

}  // namespace passerby::store
