#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <sstream>

#include "base/ip_address.hpp"
#include "base/unicode.hpp"
#include "content/numbers.hpp"
#include "content/settings.hpp"

namespace passerby::content {
namespace {

/// `field` picks a member of the settings, which is an integer or is made from one.
template <class Field>
Setting whole(std::string_view name, std::int64_t least, std::int64_t most, Field field) {
  return {name, fmt::format("a whole number from {} to {}", least, most), true,
          [=](Settings& settings, const std::string& text) {
            const std::optional<std::int64_t> value = parse_number(text, least, most);
            auto& target = std::invoke(field, settings);
            if (value) target = static_cast<std::remove_reference_t<decltype(target)>>(*value);
            return value.has_value();
          }};
}

Setting tiles(std::string_view name, double least, double most, Millitiles sim::Rules::* field) {
  return {name, fmt::format("a number from {} to {}", least, most), true,
          [=](Settings& settings, const std::string& text) {
            const std::optional<double> value = parse_number(text, least, most);
            if (value) settings.rules.*field = static_cast<Millitiles>(std::lround(*value * one_tile));
            return value.has_value();
          }};
}

Setting text(std::string_view name, std::string allowed, std::string Settings::* field,
             bool (*allows)(const std::string&)) {
  return {name, std::move(allowed), false, [=](Settings& settings, const std::string& value) {
            if (allows(value)) settings.*field = value;
            return allows(value);
          }};
}

/// For a type that has a static `named`.
template <class Type>
Setting by_name(std::string_view name, std::string allowed, Type Settings::* field) {
  return {name, std::move(allowed), false, [=](Settings& settings, const std::string& value) {
            const std::optional<Type> found = Type::named(value);
            if (found) settings.*field = *found;
            return found.has_value();
          }};
}

Setting toggle(std::string_view name, bool Settings::* field) {
  return {name, "true or false", true, [=](Settings& settings, const std::string& value) {
            settings.*field = value == "true";
            return value == "true" || value == "false";
          }};
}

/// Such as `https://example.com:8443`, in lower case.
bool is_origin(std::string_view text) {
  const std::size_t scheme = text.find("://");
  return scheme != std::string_view::npos && scheme > 0 && scheme + 3 < text.size() &&
         text.find_first_of("/*?# ", scheme + 3) == std::string_view::npos;
}

bool is_allowed_origin(const std::string& text) {
  return text == "*" || text == "null" || is_origin(text);
}

enum class LetterCase : bool { folded, kept };

Setting list_of(std::string_view name, std::string allowed, std::vector<std::string> Settings::* field,
                bool (*allows)(const std::string&), LetterCase letter_case = LetterCase::folded) {
  const auto apply = [=](Settings& settings, const std::string& value) {
    std::vector<std::string>& elements = settings.*field;
    elements.clear();
    std::istringstream list(letter_case == LetterCase::folded ? unicode::fold(value) : value);
    for (std::string each; std::getline(list, each, ',');) elements.emplace_back(unicode::trimmed(each));
    return std::ranges::all_of(elements, allows);
  };
  return {name, std::move(allowed), false, apply, true};
}

Setting unrecorded(Setting setting) {
  setting.is_secret = true;
  return setting;
}

Setting secret(std::string_view name, std::string Settings::* field) {
  return unrecorded(text(name, "empty, or 32 bytes or more", field,
                         [](const std::string& value) { return value.empty() || value.size() >= 32; }));
}

/// It may hold a password.
Setting url(std::string_view name, const char* scheme, const char* other_scheme,
            std::string Settings::* field) {
  Setting setting{name, fmt::format("a URL that begins with {} or {}", scheme, other_scheme), false,
                  [=](Settings& settings, const std::string& value) {
                    settings.*field = value;
                    return value.empty() || value.starts_with(scheme) || value.starts_with(other_scheme);
                  }};
  setting.is_secret = true;
  return setting;
}

Setting services() {
  return {
      .name = "services",
      .allowed =
          R"(an object such as {"shop": {"url": "https://example.com/api"}}, in which each may also have )"
          R"("headers", "timeout_s" up to 60, and "requests_per_second")",
      .apply = [](Settings& settings,
                  const std::string& text) { return amend_services(settings.services, text); },
      .is_secret = true,
      .is_object = true};
}

Setting live(Setting setting) {
  setting.is_live = true;
  return setting;
}

bool is_anything(const std::string& /*value*/) {
  return true;
}

template <auto Field>
auto& rule(Settings& settings) {
  return settings.rules.*Field;
}

template <auto Kind, auto Field>
std::size_t& quota(Settings& settings) {
  return settings.rules.*Kind.*Field;
}

bool is_address(const std::string& value) {
  return IpAddress::parse(value).has_value();
}

Setting networks(std::string_view name, std::vector<std::string> Settings::* field) {
  return list_of(name, R"(a list of IP addresses, or of networks such as "10.0.0.0/8")", field,
                 IpNetworks::is_network);
}

bool is_log_level(const std::string& value) {
  return value == "debug" || value == "info" || value == "warning" || value == "error";
}

}  // namespace

std::vector<Setting> all_settings() {
  using memory::Quota;
  using sim::Rules;
  constexpr std::int64_t million = 1'000'000;
  constexpr std::int64_t day_s = 86'400;
  return {
      text("data", "a folder's path", &Settings::data,
           [](const std::string& value) { return !value.empty(); }),
      text("bind", "an IPv4 or IPv6 address", &Settings::bind, is_address),
      whole("port", 0, UINT16_MAX, &Settings::port),
      whole("http_port", 0, UINT16_MAX, &Settings::http_port),
      whole("zone_threads", 0, 1024, &Settings::zone_threads),
      whole("network_threads", 0, 64, &Settings::network_threads),
      text("log_level", "debug, info, warning or error", &Settings::log_level, is_log_level),
      text("log_format", "text or json", &Settings::log_format,
           [](const std::string& value) { return value == "text" || value == "json"; }),
      text("admin_bind", "an IPv4 or IPv6 address", &Settings::admin_bind, is_address),
      whole("admin_port", 0, UINT16_MAX, &Settings::admin_port),
      url("database", "postgresql://", "postgres://", &Settings::database),
      url("nats", "nats://", "tls://", &Settings::nats),
      text("node_name", "a name without spaces", &Settings::node_name,
           [](const std::string& value) {
             return unicode::is_valid(value) && value.find(' ') == std::string::npos;
           }),
      whole("lease_s", 2, 300, &Settings::lease),
      secret("admin_token", &Settings::admin_token),
      toggle("public_metrics", &Settings::public_metrics),
      text("record", "a folder's path", &Settings::record, is_anything),
      whole("record_max_mb", 1, 10 * million, &Settings::record_max_mb),
      toggle("report_faults", &Settings::report_faults),
      secret("ticket_secret", &Settings::ticket_secret),
      unrecorded(text("ticket_keys", "a file's path, or a URL", &Settings::ticket_keys, is_anything)),
      text("ticket_issuer", "what tickets have as their iss", &Settings::ticket_issuer, is_anything),
      list_of(
          "ticket_audience", "a list of what tickets may have as their aud", &Settings::ticket_audience,
          [](const std::string& value) { return !value.empty(); }, LetterCase::kept),
      services(),
      whole("min_password_length", 1, 128, &Settings::min_password_length),
      whole("session_idle_s", 2, 3650 * day_s, &Settings::session_idle),
      whole("session_max_s", 2, 3650 * day_s, &Settings::session_max),
      networks("trusted_proxies", &Settings::trusted_proxies),
      toggle("private_network", &Settings::private_network),
      text("tls_certificate", "a file's path", &Settings::tls_certificate, is_anything),
      text("tls_key", "a file's path", &Settings::tls_key, is_anything),
      live(list_of("allowed_origins",
                   R"(a list of origins with no path, such as "https://example.com", or "*" for any)",
                   &Settings::allowed_origins, is_allowed_origin)),
      toggle("web_client", &Settings::web_client),
      toggle("dev", &Settings::dev),

      toggle("watch", &Settings::watch),
      live(by_name("encoding", "an encoding, such as gbk, big5, euc-kr or shift-jis", &Settings::encoding)),
      live(by_name("time_zone", "a time zone of the system's tzdata, such as UTC or Asia/Seoul",
                   &Settings::time_zone)),
      live(text("language", "a language's tag, such as en or zh-Hans", &Settings::language,
                [](const std::string& tag) { return !Translations::canonical(tag).empty(); })),
      live(text("player_script", "a script's name", &Settings::player_script, is_anything)),
      live(text("start_map", "a map's name", &Settings::start_map, is_anything)),
      whole("tick_rate", 1, TickRate::most_per_second,
            [](Settings& s) -> auto& { return s.rules.rate.per_second; }),
      live(tiles("view_radius", 1, 256, &Rules::view_radius)),
      live(tiles("walk_speed", 0.1, 64, &Rules::walk_per_second)),
      live(whole("item_lifetime_s", 1, 365 * day_s, rule<&Rules::item_lifetime>)),
      live(whole("loot_kept_s", 0, day_s, rule<&Rules::loot_kept>)),
      live(whole("fight_lasts_s", 1, 3600, rule<&Rules::fight_lasts>)),
      live(whole("max_linger_s", 0, 3600, rule<&Rules::longest_linger>)),
      live(whole("reconnect_grace_s", 0, 3600, rule<&Rules::reconnect_grace>)),
      live(whole("bag_slots", 1, 1000, rule<&Rules::bag_slots>)),
      live(whole("bank_slots", 1, 1000, rule<&Rules::bank_slots>)),
      live(whole("letter_days", 1, 36'500, rule<&Rules::letter_lifetime>)),
      live(whole("max_party", 2, 40, rule<&Rules::most_in_party>)),
      live(whole("max_guild", 1, 5000, rule<&Rules::most_in_guild>)),
      live(whole("max_rooms", 0, 10'000, rule<&Rules::most_rooms>)),
      live(whole("chat_interval_ms", 0, 60'000, rule<&Rules::chat_interval>)),
      live(whole("world_chat_interval_ms", 0, 3'600'000, rule<&Rules::world_chat_interval>)),
      live(whole("player_output_bytes_per_s", 256, 1 << 24, rule<&Rules::output_bytes_per_second>)),
      live(whole("reset_hour", 0, 23, rule<&Rules::reset_hour>)),
      live(whole("reset_weekday", 1, 7, rule<&Rules::reset_weekday>)),
      whole("max_characters", 1, 1000, &Settings::max_characters),
      whole("ledger_days", 0, 36'500, &Settings::ledger_retention),

      whole("max_connections", 1, million, &Settings::max_connections),
      whole("max_connections_per_address", 1, million, &Settings::max_connections_per_address),
      networks("unlimited_addresses", &Settings::unlimited_addresses),
      whole("max_message_bytes", 1024, 1 << 20, &Settings::max_message_bytes),
      whole("send_queue_bytes", 1024, 1 << 30, &Settings::send_queue_bytes),
      whole("max_send_delay_ms", 0, 400, &Settings::max_send_delay),
      whole("commands_per_second", 1, 10'000, &Settings::commands_per_second),
      whole("login_timeout_s", 1, day_s, &Settings::login_timeout),
      whole("idle_timeout_s", 1, 365 * day_s, &Settings::idle_timeout),

      whole("zone_memory_mb", 1, 65'536, rule<&Rules::zone_memory_mb>),
      whole("max_players", 1, 100'000, rule<&Rules::most_players>),
      whole("max_npcs", 1, 10 * million, quota<&Rules::npcs, &Quota::most>),
      whole("max_items", 0, 10 * million, quota<&Rules::items, &Quota::most>),
      live(whole("max_piles", 0, million, rule<&Rules::most_piles>)),
      live(whole("max_projectiles", 0, 10 * million, rule<&Rules::most_projectiles>)),
      whole("max_fibers", 1, 100 * million, quota<&Rules::fibers, &Quota::most>),
      whole("prewarm_npcs", 0, 10 * million, quota<&Rules::npcs, &Quota::prewarmed>),
      whole("prewarm_items", 0, 10 * million, quota<&Rules::items, &Quota::prewarmed>),
      whole("prewarm_fibers", 0, 100 * million, quota<&Rules::fibers, &Quota::prewarmed>),
      live(whole("instructions_per_run", 1000, 1000 * million, rule<&Rules::instructions_per_run>)),
      live(whole("instructions_per_tick", 1000, 1000 * million, rule<&Rules::instructions_per_tick>)),
      live(whole("path_nodes_per_tick", 1, 1000 * million, rule<&Rules::path_nodes_per_tick>)),
  };
}

}  // namespace passerby::content
