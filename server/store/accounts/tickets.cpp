#include "store/accounts/tickets.hpp"

#include <sodium.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/names.hpp"
#include "base/refusal.hpp"

namespace passerby::store {
namespace {

using nlohmann::json;

/// For clocks that differ.
constexpr double leeway_s = 30;
/// As seconds this is in the year 5138, and as milliseconds in 1973.
constexpr double surely_milliseconds = 1e11;
constexpr std::size_t longest_subject = 1024;

[[noreturn]] void refuse(const std::string& why) {
  throw Refusal("bad_ticket", why);
}

json object_in(std::string_view text) {
  json object = json::parse(text, nullptr, false);
  if (!object.is_object()) refuse("the ticket is not a JSON Web Token");
  return object;
}

/// It is read before the library sees the token, which would unpack a compressed one for anybody.
json header_of(std::string_view token) {
  const std::string_view encoded = token.substr(0, token.find('.'));
  std::string bytes(encoded.size(), '\0');
  std::size_t size = 0;
  if (std::ranges::count(token, '.') != 2 || token.find('\0') != std::string_view::npos ||
      sodium_base642bin(reinterpret_cast<unsigned char*>(bytes.data()), bytes.size(), encoded.data(),
                        encoded.size(), nullptr, &size, nullptr,
                        sodium_base64_VARIANT_URLSAFE_NO_PADDING) != 0)
    refuse("the ticket is not a JSON Web Token");
  json header = object_in(bytes.substr(0, size));
  if (header.contains("crit") || header.contains("zip"))
    refuse("the ticket's header has crit or zip, and this server knows no extensions");
  return header;
}

std::optional<std::string> claims_by_any_of(const jose::Keys& keys, std::string_view token, json& header) {
  for (const jose::Key& key : keys) {
    const bool may_be_it = key.id.empty() || header["kid"].is_null() || header["kid"] == key.id;
    if (header["alg"] != key.algorithm || !may_be_it) continue;
    if (std::optional<std::string> claims = jose::verified_claims(token, key)) return claims;
  }
  return std::nullopt;
}

json verified(std::string_view token, const TicketRules& rules) {
  json header = header_of(token);
  const json& algorithm = header["alg"];
  std::optional<std::string> claims;
  if (algorithm == "HS256") {
    if (rules.secret.empty()) refuse("the ticket is signed with HS256, and this server has no ticket_secret");
    claims = jose::verified_claims(token, jose::shared_key(rules.secret));
  } else if (algorithm == "RS256" || algorithm == "ES256" || algorithm == "EdDSA") {
    if (!rules.public_keys)
      refuse("the ticket is signed with a private key, and this server has no ticket_keys");
    const auto kept = rules.public_keys(TicketRules::Freshness::as_kept);
    claims = claims_by_any_of(*kept, token, header);
    const auto newest = claims ? kept : rules.public_keys(TicketRules::Freshness::newest);
    if (newest != kept) claims = claims_by_any_of(*newest, token, header);
  } else {
    refuse("the ticket's alg must be HS256, RS256, ES256 or EdDSA");
  }
  if (!claims) refuse("the ticket is not signed with a key that this server knows");
  return object_in(*claims);
}

void check_parties(json& claims, const TicketRules& rules) {
  if (!rules.issuer.empty() && claims["iss"] != rules.issuer)
    refuse("the ticket's iss is not this server's ticket_issuer");
  const json& audience = claims["aud"];
  const auto is_ours = [&](const json& each) {
    return each.is_string() && std::ranges::count(rules.audience, each.get<std::string>()) > 0;
  };
  const bool is_for_us = audience.is_array()
                             ? std::any_of(audience.begin(), audience.end(), is_ours)
                             : is_ours(audience) || (audience.is_null() && rules.audience.empty());
  if (!is_for_us) refuse("the ticket's aud is not among this server's ticket_audience");
}

/// Gives the moment from which it is refused.
std::chrono::sys_seconds check_times(json& claims, std::chrono::sys_seconds now) {
  if (!claims["exp"].is_number()) refuse("a ticket needs an exp, which is a number of seconds");
  if (!claims["nbf"].is_number() && !claims["nbf"].is_null()) refuse("the ticket's nbf is not a number");
  const auto now_s = static_cast<double>(now.time_since_epoch().count());
  const auto expiry_s = claims["exp"].get<double>();
  const double start_s = claims["nbf"].is_null() ? 0 : claims["nbf"].get<double>();
  if (std::max(expiry_s, start_s) >= surely_milliseconds)
    refuse("the ticket's exp or nbf is in milliseconds, and must be in seconds");
  if (now_s >= expiry_s + leeway_s) refuse("the ticket has expired");
  if (now_s < start_s - leeway_s) refuse("the ticket is not valid yet");
  return std::chrono::sys_seconds(std::chrono::seconds(static_cast<std::int64_t>(expiry_s + leeway_s) + 1));
}

std::string text_of(const json& claim) {
  return claim.is_string() ? claim.get<std::string>() : "";
}

/// A provider's `name` is often the real one, and its `preferred_username` sometimes an e-mail address.
std::string name_in(json& claims) try {
  const std::string handle = text_of(claims["preferred_username"]);
  check_name(handle);
  return handle;
} catch (const Refusal&) {
  return text_of(claims["name"]);
}

}  // namespace

std::string sign_ticket(const Ticket& ticket, std::string_view secret, const std::string& issuer,
                        const std::string& audience) {
  json claims{
      {"sub", ticket.subject}, {"name", ticket.name}, {"exp", ticket.expiry.time_since_epoch().count()}};
  for (const auto& [claim, value] : {std::pair{"jti", ticket.id}, {"iss", issuer}, {"aud", audience}}) {
    if (!value.empty()) claims[claim] = value;
  }
  return jose::sign(claims.dump(), jose::shared_key(secret));
}

Ticket read_ticket(std::string_view token, const TicketRules& rules, std::chrono::sys_seconds now) {
  if (rules.secret.empty() && !rules.public_keys)
    refuse("this server takes no tickets: it has no ticket_secret, ticket_keys or ticket_issuer");
  json claims = verified(token, rules);
  check_parties(claims, rules);
  const std::chrono::sys_seconds expiry = check_times(claims, now);
  const std::string subject = text_of(claims["sub"]);
  if (subject.empty() || subject.size() > longest_subject || subject.find('\0') != std::string::npos)
    refuse("a ticket needs a sub, which is a string of up to 1,024 bytes");
  return {subject, name_in(claims), expiry, claims["jti"].is_null() ? "" : claims["jti"].dump()};
}

}  // namespace passerby::store
