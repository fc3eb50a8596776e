#include "content/services.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "content/numbers.hpp"

namespace passerby::content {
namespace {

bool is_one_line(const nlohmann::json& text) {
  return text.is_string() &&
         std::ranges::none_of(text.get<std::string>(), [](unsigned char byte) { return byte < ' '; });
}

bool set_url(Service& service, const nlohmann::json& value) {
  if (!is_one_line(value)) return false;
  std::string& url = service.url = value.get<std::string>();
  while (url.ends_with('/')) url.pop_back();
  return url.empty() || ((url.starts_with("http://") || url.starts_with("https://")) &&
                         url.find_first_of("?# ") == std::string::npos);
}

bool add_headers(Service& service, const nlohmann::json& value) {
  if (!value.is_object()) return false;
  for (const auto& header : value.items()) {
    if (!is_one_line(header.value()) || !is_one_line(header.key()) ||
        header.key().find_first_of(": ") != std::string::npos)
      return false;
    service.headers[header.key()] = header.value().get<std::string>();
  }
  return true;
}

bool set_field(Service& service, const std::string& key, const nlohmann::json& value) {
  if (key == "url") return set_url(service, value);
  if (key == "headers") return add_headers(service, value);
  const std::optional<std::int64_t> number =
      parse_number<std::int64_t>(value.dump(), 1, key == "timeout_s" ? 60 : 10'000);
  if (number && key == "timeout_s") service.timeout = std::chrono::seconds(*number);
  if (number && key == "requests_per_second") service.requests_per_second = *number;
  return number && (key == "timeout_s" || key == "requests_per_second");
}

}  // namespace

bool amend_services(Services& services, const std::string& text) {
  constexpr std::size_t most_services = 64;
  const auto all = nlohmann::json::parse(text, nullptr, false);
  if (!all.is_object()) return false;
  for (const auto& entry : all.items()) {
    if (!entry.value().is_object()) return false;
    Service& service = services[entry.key()];
    for (const auto& field : entry.value().items()) {
      if (!set_field(service, field.key(), field.value())) return false;
    }
  }
  return services.size() <= most_services;
}

}  // namespace passerby::content
