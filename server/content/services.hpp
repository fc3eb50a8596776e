#pragma once

#include <chrono>
#include <map>
#include <string>

namespace passerby::content {

/// A server outside, which scripts call by its name alone.
struct Service {
  /// With no slash at its end. While it is empty, requests fail and webhooks wait.
  std::string url;
  std::map<std::string, std::string> headers;
  std::chrono::seconds timeout{5};
  std::int64_t requests_per_second = 50;
};

using Services = std::map<std::string, Service, std::less<>>;

/// Lays the JSON over them, so that a secret can come from elsewhere than its URL. False if it is not
/// allowed.
bool amend_services(Services& services, const std::string& text);

}  // namespace passerby::content
