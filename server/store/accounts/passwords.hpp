#pragma once

#include <string>
#include <string_view>

/// Argon2id. Each call takes tens of milliseconds and 19 MiB, so keep them off the network thread.
namespace passerby::store {

/// The result names its own salt and cost. Throws `StoreError` if there is no memory for it.
std::string hash_password(std::string_view password);

bool password_matches(const std::string& hash, std::string_view password);

}  // namespace passerby::store
