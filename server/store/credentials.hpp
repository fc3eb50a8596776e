#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "base/ids.hpp"

/// What the store keeps of the secrets that it gives out. It has only their digests, so a copy of the
/// database opens nothing.
namespace passerby::store {

struct Session {
  /// An account keeps its newest ones.
  static constexpr int most_for_an_account = 16;

  SessionId id{};
  AccountId account{};
  std::chrono::sys_seconds start;
  std::chrono::sys_seconds expiry;
};

/// What someone has shown, to be given a session.
struct Proof {
  AccountId account{};
  /// The hash that their password matched, which must still be the account's. Empty for a ticket.
  std::string password_hash;
  /// For a ticket that may be used once: a digest of its id, and when nobody could use it any more.
  std::string ticket_digest;
  std::chrono::sys_seconds ticket_expiry;
};

/// Lets a program give some of the operators' commands.
struct ApiToken {
  std::string name;
  std::string digest;
  /// The commands' names.
  std::vector<std::string> scope;
  std::chrono::sys_seconds made;

  bool operator==(const ApiToken&) const = default;
};

}  // namespace passerby::store
