#include "store/accounts/jose.hpp"

#include <rhonabwy.h>
#include <sodium.h>

#include <array>
#include <memory>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "base/unicode.hpp"

namespace passerby::store::jose {
namespace {

using Jwk = std::unique_ptr<jwk_t, decltype(&r_jwk_free)>;
using Jws = std::unique_ptr<jws_t, decltype(&r_jws_free)>;

constexpr std::size_t most_keys = 64;
constexpr unsigned shortest_rsa_bits = 2048;

const unsigned char* bytes_of(std::string_view text) {
  return reinterpret_cast<const unsigned char*>(text.data());
}

std::string taken(char* text) {
  const std::unique_ptr<char, decltype(&r_free)> owned(text, r_free);
  if (!owned) throw std::bad_alloc();
  return text;
}

/// Null if `import` fails.
template <class Import>
Jwk imported(const Import& import) {
  jwk_t* blank = nullptr;
  if (r_jwk_init(&blank) != RHN_OK) throw std::bad_alloc();
  Jwk key(blank, r_jwk_free);
  if (import(blank) != RHN_OK) key.reset();
  return key;
}

Jwk from_json(const std::string& json) {
  return imported([&](jwk_t* key) { return r_jwk_import_from_json_str(key, json.c_str()); });
}

Jws blank_token() {
  jws_t* blank = nullptr;
  if (r_jws_init(&blank) != RHN_OK) throw std::bad_alloc();
  return {blank, r_jws_free};
}

std::string member(const nlohmann::json& object, const char* name) {
  const auto found = object.find(name);
  return found != object.end() && found->is_string() ? found->get<std::string>() : "";
}

[[noreturn]] void refuse_private_key() {
  throw std::runtime_error(
      "it has a private key, which only the login service may have; give the public one");
}

/// Nothing if it is not for a kind of signature that tickets may have.
std::optional<Key> signing_key(const nlohmann::json& given) {
  if (given.contains("d")) refuse_private_key();
  const std::string kind = member(given, "kty") + member(given, "crv");
  const std::string algorithm = kind == "RSA"          ? "RS256"
                                : kind == "ECP-256"    ? "ES256"
                                : kind == "OKPEd25519" ? "EdDSA"
                                                       : "";
  if (algorithm.empty() || (given.contains("alg") && member(given, "alg") != algorithm) ||
      (given.contains("use") && member(given, "use") != "sig"))
    return std::nullopt;
  nlohmann::json bare;
  for (const char* name : {"kty", "crv", "n", "e", "x", "y"}) {
    if (given.contains(name)) bare[name] = member(given, name);
  }
  const Jwk key = from_json(bare.dump());
  unsigned bits = 0;
  if (!key || r_jwk_key_type(key.get(), &bits, R_FLAG_IGNORE_REMOTE) == R_KEY_TYPE_NONE ||
      (kind == "RSA" && bits < shortest_rsa_bits))
    return std::nullopt;
  return Key{member(given, "kid"), algorithm, bare.dump()};
}

nlohmann::json keys_in_pem(std::string_view text) {
  constexpr std::string_view opening = "-----BEGIN ";
  nlohmann::json keys = nlohmann::json::array();
  for (std::size_t at = text.find(opening); at != std::string_view::npos && keys.size() <= most_keys;) {
    const std::size_t next = text.find(opening, at + 1);
    const std::string_view block = text.substr(at, next - at);
    const std::string_view label = block.substr(0, block.find('\n'));
    if (label.find("PRIVATE") != std::string_view::npos) refuse_private_key();
    const int type =
        label.find("CERTIFICATE") != std::string_view::npos ? R_X509_TYPE_CERTIFICATE : R_X509_TYPE_PUBKEY;
    const Jwk key = imported([&](jwk_t* blank) {
      return r_jwk_import_from_pem_der(blank, type, R_FORMAT_PEM, bytes_of(block), block.size());
    });
    if (!key) throw std::runtime_error("it has a PEM block that is no public key and no certificate");
    keys.push_back(nlohmann::json::parse(taken(r_jwk_export_to_json_str(key.get(), 0))));
    // The library makes one up, which no token would name.
    keys.back().erase("kid");
    at = next;
  }
  return keys;
}

nlohmann::json keys_in_json(std::string_view text) {
  nlohmann::json all = nlohmann::json::parse(text, nullptr, false);
  if (!all.is_object()) throw std::runtime_error("it is not valid JSON");
  return all.contains("keys") ? std::move(all["keys"]) : nlohmann::json::array({std::move(all)});
}

/// Rhonabwy compares a MAC with `strcmp`, whose time would tell a forger how much of theirs is right.
bool has_right_mac(std::string_view token, jwk_t* key) {
  std::string secret(std::string_view(r_jwk_get_property_str(key, "k")).size(), '\0');
  std::size_t secret_size = secret.size();
  r_jwk_export_to_symmetric_key(key, reinterpret_cast<unsigned char*>(secret.data()), &secret_size);
  const std::size_t dot = token.rfind('.');
  crypto_auth_hmacsha256_state state;
  std::array<unsigned char, crypto_auth_hmacsha256_BYTES> mac{};
  crypto_auth_hmacsha256_init(&state, bytes_of(secret), secret_size);
  crypto_auth_hmacsha256_update(&state, bytes_of(token), std::min(dot, token.size()));
  crypto_auth_hmacsha256_final(&state, mac.data());

  const std::string_view text = token.substr(dot + 1);
  decltype(mac) given{};
  return sodium_base642bin(given.data(), given.size(), text.data(), text.size(), nullptr, nullptr, nullptr,
                           sodium_base64_VARIANT_URLSAFE_NO_PADDING) == 0 &&
         crypto_verify_32(given.data(), mac.data()) == 0;
}

}  // namespace

Key shared_key(std::string_view secret) {
  const Jwk key = imported(
      [&](jwk_t* blank) { return r_jwk_import_from_symmetric_key(blank, bytes_of(secret), secret.size()); });
  return {"", "HS256", taken(r_jwk_export_to_json_str(key.get(), 0))};
}

Keys public_keys_in(std::string_view text) {
  const nlohmann::json all = unicode::trimmed(text).starts_with('{') ? keys_in_json(text) : keys_in_pem(text);
  if (all.size() > most_keys) throw std::runtime_error("it has more than 64 keys");
  Keys keys;
  for (const nlohmann::json& each : all) {
    if (std::optional<Key> key = signing_key(each)) keys.push_back(std::move(*key));
  }
  if (keys.empty())
    throw std::runtime_error(
        "it has no public key, in JSON or PEM, for RS256 (of 2,048 bits or more), ES256 or EdDSA (Ed25519)");
  return keys;
}

std::string sign(const std::string& claims, const Key& key) {
  const Jws token = blank_token();
  r_jws_set_alg(token.get(), r_str_to_jwa_alg(key.algorithm.c_str()));
  r_jws_set_payload(token.get(), bytes_of(claims), claims.size());
  return taken(r_jws_serialize(token.get(), from_json(key.json).get(), R_FLAG_IGNORE_REMOTE));
}

std::optional<std::string> verified_claims(std::string_view token, const Key& key) {
  const Jwk signer = from_json(key.json);
  if (!signer || (key.algorithm == "HS256" && !has_right_mac(token, signer.get()))) return std::nullopt;
  const Jws parsed = blank_token();
  const std::string text(token);
  if (r_jws_advanced_compact_parse(parsed.get(), text.c_str(), R_PARSE_NONE, R_FLAG_IGNORE_REMOTE) !=
          RHN_OK ||
      r_jws_get_alg(parsed.get()) != r_str_to_jwa_alg(key.algorithm.c_str()) ||
      r_jws_verify_signature(parsed.get(), signer.get(), R_FLAG_IGNORE_REMOTE) != RHN_OK)
    return std::nullopt;
  std::size_t size = 0;
  const unsigned char* claims = r_jws_get_payload(parsed.get(), &size);
  return std::string(claims, claims + size);
}

}  // namespace passerby::store::jose
