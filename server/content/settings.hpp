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
#include "base/encoding.hpp"
#include "base/time_zone.hpp"
#include "content/services.hpp"
#include "sim/definitions/rules.hpp"

namespace passerby::content {

struct Settings {
  sim::Rules rules;
  /// Empty for the first map that has a start.
  std::string start_map;
  std::string language = "en";
  /// Empty for none.
  std::string player_script;
  LegacyEncoding encoding;
  TimeZone time_zone;
  /// Whether a saved file is loaded without a SIGHUP.
  bool watch = true;

  std::string data = "data";
  /// URLs. Without the first the world is in `data`, and without the second it runs on one machine.
  std::string database;
  std::string nats;
  /// Empty for the host's name and the game port.
  std::string node_name;
  std::chrono::seconds lease{5};
  std::string bind = "127.0.0.1";
  std::uint16_t port = 7777;
  std::uint16_t http_port = 8080;
  /// 0 for one for each core.
  std::size_t zone_threads = 0;
  std::size_t network_threads = 0;
  std::string log_level = "info";
  std::string log_format = "text";
  std::string admin_bind = "127.0.0.1";
  std::uint16_t admin_port = 0;
  /// Empty for one that the server makes.
  std::string admin_token;
  /// Whether the players' HTTP port has /metrics, and the figures in /healthz.
  bool public_metrics = false;
  /// The folder. Empty for none.
  std::string record;
  std::size_t record_max_mb = 1024;
  bool report_faults = false;

  /// Without any of the first three, tickets are not accepted.
  std::string ticket_secret;
  /// A file or a URL. Without it and a secret, the issuer is asked where its keys are.
  std::string ticket_keys;
  std::string ticket_issuer;
  std::vector<std::string> ticket_audience;
  Services services;
  std::size_t min_password_length = 8;
  std::chrono::seconds session_idle = std::chrono::days(14);
  std::chrono::seconds session_max = std::chrono::days(90);

  /// Both empty for no TLS.
  std::string tls_certificate;
  std::string tls_key;
  std::vector<std::string> trusted_proxies;
  bool private_network = false;
  /// In lower case. Pages of the server's own origin need not be named.
  std::vector<std::string> allowed_origins;
  bool web_client = true;
  /// Players are shown the game's faults.
  bool dev = false;

  std::size_t max_characters = 8;
  /// 0 for ever.
  std::chrono::days ledger_retention{90};

  std::size_t max_connections = 10'000;
  std::size_t max_connections_per_address = 256;
  std::vector<std::string> unlimited_addresses{"127.0.0.1", "::1"};
  std::size_t max_message_bytes = std::size_t{16} << 10;
  std::size_t send_queue_bytes = std::size_t{1} << 20;
  std::int64_t commands_per_second = 100;
  std::chrono::milliseconds max_send_delay{150};
  std::chrono::seconds login_timeout{60};
  std::chrono::seconds idle_timeout{900};

  struct Given {
    std::string value;
    /// In the file, if it is there at all.
    Location location;
  };

  /// Those that were set somewhere, by name.
  std::map<std::string_view, Given> given;
};

/// A key of `config/server.json`.
struct Setting {
  std::string_view name;
  /// Completes "must be".
  std::string allowed;
  /// In JSON it is a number, true or false, and no string.
  bool is_bare = false;
  /// Takes the value as text. False if it is not allowed.
  std::function<bool(Settings&, const std::string&)> apply;
  /// In JSON it may be a list of strings, which stands for them with commas between.
  bool is_list = false;
  /// A reload changes it. The others need a restart.
  bool is_live = false;
  /// It is never recorded.
  bool is_secret = false;
  /// In JSON it is an object, and elsewhere that object's text.
  bool is_object = false;

  [[nodiscard]] std::string variable() const;
};

std::vector<Setting> all_settings();

/// The text of the scripts that an editor has open, by absolute path.
using Buffers = std::map<std::string, std::string>;

/// What overrules the file. Flags overrule the environment.
struct Overrides {
  /// By the setting's name.
  std::map<std::string, std::string, std::less<>> flags;
  /// By the variable's name.
  std::map<std::string, std::string, std::less<>> environment;

  /// If it is set, the game is being read for that editor.
  const Buffers* editor = nullptr;

  /// For a replay: the folder that stands for `/` where the game names a file by its absolute path.
  std::string root;

  static Overrides from_environment();
};

/// The names of those that differ, and that a running server cannot change.
std::vector<std::string_view> changes_needing_restart(const Settings& running, const Settings& loaded);

/// `path` need not exist. Reports what is wrong in it, and throws `std::runtime_error` for a wrong override.
Settings load_settings(const std::string& path, const Overrides& overrides, Diagnostics& diagnostics);

}  // namespace passerby::content
