#include "runtime/gateway/clearances.hpp"

#include <algorithm>

#include "base/time_text.hpp"
#include "store/accounts/passwords.hpp"

namespace passerby::runtime {

store::Clearance Clearances::of(AccountId account) const {
  const std::scoped_lock lock(mutex_);
  const auto found = all_.find(account);
  return found == all_.end() ? store::Clearance() : found->second;
}

std::optional<store::ApiToken> Clearances::api_token(std::string_view secret) const {
  const std::string digest = store::digest_of_secret(secret);
  const std::scoped_lock lock(mutex_);
  const auto found = std::ranges::find(api_tokens_, digest, &store::ApiToken::digest);
  return found == api_tokens_.end() ? std::nullopt : std::optional(*found);
}

bool Clearances::refresh(store::Store& store) {
  const std::scoped_lock reading(reading_);
  std::map<AccountId, store::Clearance> stored = store.clearances();
  std::vector<store::ApiToken> tokens = store.api_tokens();
  const std::scoped_lock lock(mutex_);
  api_tokens_.swap(tokens);
  all_.swap(stored);
  return all_ != stored;
}

std::optional<Phrase> Clearances::why_banned(AccountId account) const {
  const store::Clearance clearance = of(account);
  if (!is_in_force(clearance.banned_until)) return std::nullopt;
  const Phrase ban = clearance.banned_until == store::Clearance::for_ever
                         ? Phrase(phrase("You are banned for good."))
                         : phrase("You are banned until {time}.", {time_as_text(clearance.banned_until)});
  return with_reason(ban, clearance.ban_reason);
}

std::optional<Phrase> Clearances::why_muted(AccountId account) const {
  const std::chrono::sys_seconds until = of(account).muted_until;
  if (!is_in_force(until)) return std::nullopt;
  if (until == store::Clearance::for_ever) return phrase("You are muted for good.");
  return phrase("You are muted until {time}.", {time_as_text(until)});
}

Phrase with_reason(const Phrase& measure, const std::string& reason) {
  return reason.empty() ? measure : phrase("{measure} The reason: {reason}", {measure, reason});
}

bool is_in_force(std::chrono::sys_seconds until) {
  return std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now()) < until;
}

std::string how_long(std::chrono::sys_seconds until) {
  return until == store::Clearance::for_ever ? "for good" : "until " + time_as_text(until);
}

}  // namespace passerby::runtime
