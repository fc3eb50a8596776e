#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// Keys and signatures of JSON Web Tokens, by Rhonabwy. Nothing here reaches the network, whatever a token or
/// a key says.
namespace passerby::store::jose {

struct Key {
  /// Empty if it has none.
  std::string id;
  /// The one that it is used with, so a token cannot choose another: HS256, RS256, ES256 or EdDSA.
  std::string algorithm;
  /// As a JSON Web Key. It is text so that threads share nothing of the library's.
  std::string json;
};

using Keys = std::vector<Key>;

Key shared_key(std::string_view secret);

/// From a JSON Web Key Set, a single key, or PEM public keys and certificates. Keys for other purposes are
/// passed over. Throws `std::runtime_error` if none is left, or there is a private one.
Keys public_keys_in(std::string_view text);

std::string sign(const std::string& claims, const Key& key);

/// The claims, if that key has signed the token.
std::optional<std::string> verified_claims(std::string_view token, const Key& key);

}  // namespace passerby::store::jose
