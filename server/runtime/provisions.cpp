#include "runtime/provisions.hpp"

#include <fmt/core.h>
#include <random>

#include "net/descriptors.hpp"

namespace passerby::runtime {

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
          .idle_timeout = settings.idle_timeout};
}

std::unique_ptr<net::Tls> tls_of(const content::Settings& settings) {
  if (settings.tls_certificate.empty()) return nullptr;
  return std::make_unique<net::Tls>(settings.tls_certificate, settings.tls_key);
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

store::Whereabouts whereabouts_of(const content::Settings& settings) {
  using store::postgres::Company;
  if (!settings.nats.empty() && settings.database.empty())
    throw std::runtime_error("a cluster needs --database as well as --nats");
  std::random_device entropy;
  return {settings.data,
          {settings.database, settings.nats.empty() ? Company::nobody : Company::other_nodes,
           fmt::format("passerby {:08x}{:08x}", entropy(), entropy())}};
}

}  // namespace passerby::runtime
