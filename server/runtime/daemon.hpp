#pragma once

#include <memory>

#include "content/game.hpp"
#include "net/address.hpp"
#include "runtime/reload/reloader.hpp"

namespace passerby::runtime {

/// A whole server: the store, the ports, the realm, the zones and the reloader, wired together.
class Daemon {
 public:
  /// Players can connect once this returns. Throws `std::runtime_error`, with one clear line, if the
  /// data folder or a port cannot be used.
  Daemon(const content::Game& game, GameSource source, Log& log);
  ~Daemon();

  [[nodiscard]] net::Address game_address() const;
  [[nodiscard]] net::Address http_address() const;

  /// Serves until SIGINT or SIGTERM, and then saves. False if it could not save.
  [[nodiscard]] bool run();

 private:
  class Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace passerby::runtime
