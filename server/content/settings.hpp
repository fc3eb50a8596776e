#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostic.hpp"
#include "sim/rules.hpp"

namespace passerby::content {

struct Settings {
  sim::Rules rules;
  /// Empty for the first map that has a start.
  std::string start_map;
  /// For the error, should there be no such map.
  Location start_map_location;

  std::string data = "data";
  std::string bind = "127.0.0.1";
  std::uint16_t port = 7777;
  std::uint16_t http_port = 8080;
  /// 0 for one for each core.
  std::size_t zone_threads = 0;
  std::string log_level = "info";
  /// Empty if tickets are not accepted.
  std::string ticket_secret;

  std::size_t max_characters = 8;
  /// 0 for ever.
  std::chrono::days ledger_retention{90};

  std::size_t max_connections = 10'000;
  std::size_t max_message_bytes = std::size_t{16} << 10;
  std::size_t send_queue_bytes = std::size_t{1} << 20;
  std::int64_t commands_per_second = 100;
  std::chrono::seconds login_timeout{60};
  std::chrono::seconds idle_timeout{900};
};

/// A key of `config/server.json`.
struct Setting {
  std::string_view name;
  /// Completes "must be".
  std::string allowed;
  bool is_number = false;
  /// Takes the value as text. False if it is not allowed.
  std::function<bool(Settings&, const std::string&)> apply;

  [[nodiscard]] std::string variable() const;
};

std::vector<Setting> all_settings();

/// What overrules the file. Flags overrule the environment.
struct Overrides {
  /// By the setting's name.
  std::map<std::string, std::string, std::less<>> flags;
  /// By the variable's name.
  std::map<std::string, std::string, std::less<>> environment;

  static Overrides from_environment();
};

/// `path` need not exist. Reports what is wrong in it, and throws `std::runtime_error` for a wrong override.
Settings load_settings(const std::string& path, const Overrides& overrides, Diagnostics& diagnostics);

}  // namespace passerby::content
