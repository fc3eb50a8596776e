#pragma once

#include <chrono>
#include <optional>
#include <string>

#include "store/store.hpp"

namespace passerby::store {

struct SessionRules {
  /// Since it was last used.
  std::chrono::seconds idle_lifetime;
  /// Since the login.
  std::chrono::seconds whole_lifetime;
};

/// A session as its holder has it.
struct Grant {
  std::string token;
  Session session;
};

/// Turns a login into a token that stands for it. Calls block, may come from any thread, and throw
/// `StoreError`.
class Sessions {
 public:
  Sessions(Store& store, const SessionRules& rules) : store_(store), rules_(rules) {}

  /// Throws `Refusal` if the proof no longer holds.
  [[nodiscard]] Grant open(const Proof& proof, std::chrono::sys_seconds now) const;
  /// Moves its expiry on, unless that has passed. Nothing if it has been revoked, or never was one.
  [[nodiscard]] std::optional<Grant> renew(const std::string& token, std::chrono::sys_seconds now) const;
  /// The same for one who comes back with it. Throws `Refusal` unless it is valid.
  [[nodiscard]] Grant resume(const std::string& token, std::chrono::sys_seconds now) const;

  /// How often to renew the session of one who stays connected.
  [[nodiscard]] std::chrono::milliseconds renewal_interval() const;

 private:
  Store& store_;
  SessionRules rules_;
};

}  // namespace passerby::store
