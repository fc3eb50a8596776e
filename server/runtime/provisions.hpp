#pragma once

#include "content/game.hpp"
#include "net/acceptor.hpp"
#include "net/connections.hpp"
#include "net/tls.hpp"
#include "runtime/log.hpp"
#include "store/world_location.hpp"

namespace passerby::runtime {

// What the settings come to on this machine.

/// The log is told if the limit on open files makes it fewer than they ask for.
std::size_t most_connections(const content::Settings& settings, Log& log);
net::Limits limits_of(const content::Settings& settings);
/// Null for none. Throws `std::runtime_error` if a port would then take secrets in the clear.
std::unique_ptr<net::Tls> tls_of(const content::Settings& settings);
net::Listening players_port(const content::Settings& settings, std::uint16_t port, const net::Tls* tls);
net::Listening admin_port(const content::Settings& settings, const net::Tls* tls);
std::size_t network_thread_count(const content::Settings& settings);
std::size_t tick_thread_count(const content::Game& game);
store::WorldLocation whereabouts_of(const content::Settings& settings);

}  // namespace passerby::runtime
