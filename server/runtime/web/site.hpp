#pragma once

#include <atomic>
#include <map>
#include <mutex>

#include "content/game.hpp"
#include "net/pace.hpp"
#include "runtime/log.hpp"
#include "runtime/web/page.hpp"

namespace passerby::runtime {

/// What the HTTP port offers to players: the browser client, the game's publication, and WebSocket.

class Site {
 public:
  Site(const content::Game& game, Log& log);

  /// From any one thread. True if clients should fetch the catalogue again.
  bool publish(const content::Game& game);

  /// From any thread.
  [[nodiscard]] net::HttpResponse answer(const net::HttpRequest& request);

 private:
  struct Edition {
    std::shared_ptr<const content::Publication> publication;
    Pages pages;
    std::vector<std::string> allowed_origins;
  };

  [[nodiscard]] std::shared_ptr<const Edition> edition() const;
  [[nodiscard]] bool may_warn();

  bool has_pages_;
  Log& log_;
  Pages client_;
  std::atomic<bool> has_named_a_proxy_ = false;
  net::Pace warning_pace_{1};
  mutable std::mutex mutex_;
  std::shared_ptr<const Edition> edition_ = std::make_shared<Edition>();
};

}  // namespace passerby::runtime
