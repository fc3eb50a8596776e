#pragma once

#include <string>

#include "base/pinned.hpp"
#include "net/address.hpp"

namespace passerby::runtime::admin {

/// How to reach a server's admin port.
struct Credentials {
  std::string url;
  std::string token;

  /// From the data folder of a running server. Throws `std::runtime_error`.
  static Credentials read(const std::string& data_folder);
  /// That which the folder's last server had, so that an open page finds the next. 0 if there was none.
  static std::uint16_t last_port(const std::string& data_folder);
};

/// Keeps them in the data folder, for whoever may read that. The token outlasts it, and the address does not.
class PostedCredentials : Pinned {
 public:
  /// With an empty `token`, it is the one from before or else a new one. Throws `std::runtime_error`.
  PostedCredentials(const std::string& data_folder, net::Address address, std::string token);
  ~PostedCredentials();

  [[nodiscard]] const std::string& url() const { return credentials_.url; }
  [[nodiscard]] bool is_token(std::string_view shown) const;

 private:
  std::string url_path_;
  Credentials credentials_;
};

}  // namespace passerby::runtime::admin
