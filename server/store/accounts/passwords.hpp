#pragma once

#include <string>
#include <string_view>

namespace passerby::store {

// What people choose is hashed with Argon2id. That takes tens of milliseconds and 19 MiB, so keep it off the
// network threads.

/// The result names its own salt and cost. Throws `StoreError` if there is no memory for it.
std::string hash_password(std::string_view password);

bool password_matches(const std::string& hash, std::string_view password);

// What the server makes is too long to guess, so a quick digest keeps it as well.

/// So many random bytes, in hexadecimal.
std::string new_secret(std::size_t bytes = 32);
std::string digest_of_secret(std::string_view secret);

}  // namespace passerby::store
