#include "store/accounts/tickets.hpp"

#include <sodium.h>

#include <array>
#include <nlohmann/json.hpp>

#include "base/refusal.hpp"

namespace passerby::store {
namespace {

using nlohmann::json;

constexpr int base64url = sodium_base64_VARIANT_URLSAFE_NO_PADDING;

const unsigned char* bytes_of(std::string_view text) {
  return reinterpret_cast<const unsigned char*>(text.data());
}

std::string encode(std::string_view bytes) {
  std::string text(sodium_base64_encoded_len(bytes.size(), base64url), '\0');
  sodium_bin2base64(text.data(), text.size(), bytes_of(bytes), bytes.size(), base64url);
  text.pop_back();
  return text;
}

[[noreturn]] void refuse(const char* why) {
  throw Refusal("bad_ticket", why);
}

json decode_object(std::string_view text) {
  std::vector<unsigned char> bytes(text.size() + 1);
  std::size_t size = 0;
  const bool decoded = sodium_base642bin(bytes.data(), bytes.size(), text.data(), text.size(), nullptr, &size,
                                         nullptr, base64url) == 0;
  json object = json::parse(bytes.data(), bytes.data() + size, nullptr, false);
  if (!decoded || !object.is_object()) refuse("the ticket is not a JSON Web Token");
  return object;
}

std::string signature_of(std::string_view signed_part, std::string_view secret) {
  crypto_auth_hmacsha256_state state;
  std::array<unsigned char, crypto_auth_hmacsha256_BYTES> mac{};
  crypto_auth_hmacsha256_init(&state, bytes_of(secret), secret.size());
  crypto_auth_hmacsha256_update(&state, bytes_of(signed_part), signed_part.size());
  crypto_auth_hmacsha256_final(&state, mac.data());
  return encode({reinterpret_cast<const char*>(mac.data()), mac.size()});
}

}  // namespace

std::string sign_ticket(const Ticket& ticket, std::string_view secret) {
  const json claims{
      {"sub", ticket.subject}, {"name", ticket.name}, {"exp", ticket.expiry.time_since_epoch().count()}};
  const std::string signed_part = encode(R"({"alg":"HS256","typ":"JWT"})") + '.' + encode(claims.dump());
  return signed_part + '.' + signature_of(signed_part, secret);
}

Ticket read_ticket(std::string_view token, std::string_view secret, std::chrono::sys_seconds now) {
  const std::size_t first_dot = token.find('.');
  const std::size_t last_dot = token.rfind('.');
  if (first_dot == last_dot) refuse("the ticket is not a JSON Web Token");

  // Nothing in a token is read before its signature holds, and its header cannot choose the algorithm.
  const std::string_view given = token.substr(last_dot + 1);
  const std::string expected = signature_of(token.substr(0, last_dot), secret);
  if (given.size() != expected.size() || sodium_memcmp(given.data(), expected.data(), expected.size()) != 0) {
    refuse("the ticket is not signed with this server's secret and HS256");
  }
  if (decode_object(token.substr(0, first_dot))["alg"] != "HS256") refuse("the ticket's alg must be HS256");

  json claims = decode_object(token.substr(first_dot + 1, last_dot - first_dot - 1));
  if (!claims["sub"].is_string() || claims["sub"].get_ref<std::string&>().empty() ||
      !claims["name"].is_string() || !claims["exp"].is_number()) {
    refuse("a ticket needs the strings sub and name, and the number exp");
  }
  const auto now_s = static_cast<double>(now.time_since_epoch().count());
  const auto expiry_s = claims["exp"].get<double>();
  if (now_s >= expiry_s) refuse("the ticket has expired");
  if (claims["nbf"].is_number() && now_s < claims["nbf"].get<double>()) refuse("the ticket is not valid yet");
  const std::chrono::seconds expiry(static_cast<std::int64_t>(std::min(expiry_s, 1e15)));
  return {claims["sub"].get<std::string>(), claims["name"].get<std::string>(),
          std::chrono::sys_seconds(expiry)};
}

}  // namespace passerby::store
