#include "runtime/provisions.hpp"

#include <fmt/core.h>

#include <random>

#include "net/descriptors.hpp"
#include "runtime/admin/credentials.hpp"

namespace passerby::runtime {
namespace {

void require_loopback(const char* setting, const std::string& address, const char* secrets) {
  if (IpAddress::parse(address).value().is_loopback()) return;
  throw std::runtime_error(fmt::format(
      "{} is {}, so {} would cross the network in the clear. Choose one of these:\n"
      "  TLS: set tls_certificate and tls_key to the PEM files of a certificate\n"
      "  a proxy that speaks TLS for the server: put its address in trusted_proxies\n"
      "  a network of your own, such as a container's or a LAN for a test: set private_network to true\n"
      "Each is a key of config/server.json, or a variable such as PASSERBY_PRIVATE_NETWORK. See "
      "docs/operations.md.",
      setting, address, secrets));
}

net::Protection protection_of(const content::Settings& settings, const net::Tls* tls) {
  return {tls, IpNetworks(settings.trusted_proxies), settings.private_network};
}

}  // namespace

std::size_t most_connections(const content::Settings& settings, Log& log) {
  // Some are left with which to tell those beyond the limit.
  const std::size_t room =
      net::descriptors_for_players() - std::min<std::size_t>(net::descriptors_for_players() / 4, 256);
  if (room < settings.max_connections)
    log.warning(
        fmt::format("the limit on open files leaves room for {} connections, and max_connections is {}", room,
                    settings.max_connections));
  return std::min(settings.max_connections, room);
}

net::Limits limits_of(const content::Settings& settings) {
  return {.message_bytes = settings.max_message_bytes,
          .commands_per_second = settings.commands_per_second,
          .login_timeout = settings.login_timeout,
          .idle_timeout = settings.idle_timeout,
          .tick = settings.rules.rate.period(),
          .longest_hold = settings.max_send_delay};
}

std::unique_ptr<net::Tls> tls_of(const content::Settings& settings) {
  if (!settings.tls_certificate.empty())
    return std::make_unique<net::Tls>(settings.tls_certificate, settings.tls_key);
  if (settings.trusted_proxies.empty() && !settings.private_network) {
    require_loopback("bind", settings.bind, "passwords");
    require_loopback("admin_bind", settings.admin_bind, "the admin token");
  }
  return nullptr;
}

net::Listening players_port(const content::Settings& settings, std::uint16_t port, const net::Tls* tls) {
  return {{settings.bind, port},
          protection_of(settings, tls),
          settings.send_queue_bytes,
          {settings.max_connections_per_address, IpNetworks(settings.unlimited_addresses)}};
}

net::Listening admin_port(const content::Settings& settings, const net::Tls* tls) {
  constexpr std::size_t most_from_an_address = 256;
  net::Listening listening{{settings.admin_bind, settings.admin_port},
                           protection_of(settings, tls),
                           std::size_t{1} << 20,
                           {most_from_an_address, IpNetworks(settings.unlimited_addresses)},
                           true};
  // `ctl` on this host has no name for it that a certificate would have.
  listening.protection.is_tls_optional = true;
  listening.preferred_port = admin::Credentials::last_port(settings.data);
  return listening;
}

std::size_t network_thread_count(const content::Settings& settings) {
  constexpr std::size_t most_by_default = 8;
  return settings.network_threads > 0 ? settings.network_threads
                                      : std::min(net::usable_cores(), most_by_default);
}

std::size_t tick_thread_count(const content::Game& game) {
  if (game.settings.zone_threads > 0) return game.settings.zone_threads;
  return std::clamp<std::size_t>(net::usable_cores(), 1,
                                 game.content->maps.size() + game.content->rules.most_rooms);
}

store::WorldLocation whereabouts_of(const content::Settings& settings) {
  using store::postgres::Company;
  if (!settings.nats.empty() && settings.database.empty())
    throw std::runtime_error("a cluster needs --database as well as --nats");
  std::random_device entropy;
  return {settings.data,
          {settings.database, settings.nats.empty() ? Company::nobody : Company::other_nodes,
           fmt::format("passerby {:08x}{:08x}", entropy(), entropy())}};
}

}  // namespace passerby::runtime
