#pragma once

#include <map>
#include <mutex>
#include <string>

#include "base/ids.hpp"
#include "base/phrase.hpp"
#include "store/clearance.hpp"
#include "store/store.hpp"

namespace passerby::runtime {

/// The gateway's copy of what operators have decided, so that no login, message or call waits for the store.
/// Any thread may use it.
class Clearances {
 public:
  explicit Clearances(store::Store& store) { refresh(store); }

  [[nodiscard]] store::Clearance of(AccountId account) const;
  [[nodiscard]] std::optional<store::ApiToken> api_token(std::string_view secret) const;
  /// Reads them all again. True if any account's has changed.
  bool refresh(store::Store& store);

  /// What to tell the player. Empty if they are not.
  [[nodiscard]] std::optional<Phrase> why_banned(AccountId account) const;
  [[nodiscard]] std::optional<Phrase> why_muted(AccountId account) const;

 private:
  /// So that an older reading never replaces a newer.
  std::mutex reading_;
  mutable std::mutex mutex_;
  std::map<AccountId, store::Clearance> all_;
  std::vector<store::ApiToken> api_tokens_;
};

[[nodiscard]] bool is_in_force(std::chrono::sys_seconds until);
/// "for good", or "until" and the time.
std::string how_long(std::chrono::sys_seconds until);
/// What a player is told of a ban or a kick.
Phrase with_reason(const Phrase& measure, const std::string& reason);

}  // namespace passerby::runtime
