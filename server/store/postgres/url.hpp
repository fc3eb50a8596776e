#pragma once

#include <string>

namespace passerby::store::postgres {

/// Throws `StoreError`, which quotes nothing of it, unless the URL can be read and its password ends where
/// libpq will think it does. libpq's own errors quote whatever it took for a host, a port or a database.
void check_url(const std::string& url);

/// `postgresql://user@host:port/database`, for showing. Throws as `check_url` does.
std::string without_secrets(const std::string& url);

}  // namespace passerby::store::postgres
