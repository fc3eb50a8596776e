#include "store/accounts/sessions.hpp"

#include <algorithm>

#include "base/refusal.hpp"
#include "store/accounts/passwords.hpp"

namespace passerby::store {

Grant Sessions::open(const Proof& proof, std::chrono::sys_seconds now) const {
  const std::string token = new_secret();
  return {token, store_.open_session(proof, digest_of_secret(token), now,
                                     now + std::min(rules_.idle_lifetime, rules_.whole_lifetime))};
}

std::optional<Grant> Sessions::renew(const std::string& token, std::chrono::sys_seconds now) const {
  std::optional<Session> session = store_.find_session(digest_of_secret(token));
  if (!session) return std::nullopt;
  const std::chrono::sys_seconds limit = session->start + rules_.whole_lifetime;
  const std::chrono::sys_seconds later = std::min(now + rules_.idle_lifetime, limit);
  // A small gain is not stored, so that all who come back after a restart cost reads alone.
  const bool is_worth_it = later == limit || later > session->expiry + rules_.idle_lifetime / 16;
  if (now < session->expiry && later != session->expiry && is_worth_it) {
    store_.prolong_session(session->id, later);
    session->expiry = later;
  }
  return Grant{token, *session};
}

Grant Sessions::resume(const std::string& token, std::chrono::sys_seconds now) const {
  const std::optional<Grant> grant = renew(token, now);
  if (!grant) throw Refusal("bad_session", phrase("You have been logged out. Log in again."));
  if (now >= grant->session.expiry)
    throw Refusal("bad_session", phrase("You were away for too long. Log in again."));
  return *grant;
}

std::chrono::milliseconds Sessions::renewal_interval() const {
  return std::min<std::chrono::milliseconds>(std::chrono::milliseconds(rules_.idle_lifetime) / 4,
                                             std::chrono::minutes(5));
}

}  // namespace passerby::store
