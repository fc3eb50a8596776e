#include "store/accounts/passwords.hpp"

#include <sodium.h>

#include <fmt/format.h>

#include <array>
#include <span>
#include <vector>

#include "base/ensure.hpp"
#include "store/store.hpp"

namespace passerby::store {
namespace {

// One of the settings that OWASP's Password Storage Cheat Sheet recommends.
constexpr unsigned long long passes = 2;
constexpr std::size_t memory_bytes = std::size_t{19} << 20;

void start_sodium() {
  ensure(sodium_init() >= 0, "libsodium starts");
}

std::string in_hexadecimal(std::span<const unsigned char> bytes) {
  return fmt::format("{:02x}", fmt::join(bytes, ""));
}

}  // namespace

std::string hash_password(std::string_view password) {
  start_sodium();
  std::array<char, crypto_pwhash_STRBYTES> hash{};
  if (crypto_pwhash_str_alg(hash.data(), password.data(), password.size(), passes, memory_bytes,
                            crypto_pwhash_ALG_ARGON2ID13) != 0) {
    throw StoreError("there is no memory to hash a password in");
  }
  return hash.data();
}

bool password_matches(const std::string& hash, std::string_view password) {
  start_sodium();
  return crypto_pwhash_str_verify(hash.c_str(), password.data(), password.size()) == 0;
}

std::string new_secret(std::size_t bytes) {
  start_sodium();
  std::vector<unsigned char> secret(bytes);
  randombytes_buf(secret.data(), secret.size());
  return in_hexadecimal(secret);
}

std::string digest_of_secret(std::string_view secret) {
  std::array<unsigned char, crypto_hash_sha256_BYTES> digest{};
  crypto_hash_sha256(digest.data(), reinterpret_cast<const unsigned char*>(secret.data()), secret.size());
  return in_hexadecimal(digest);
}

}  // namespace passerby::store
