#pragma once

#include <atomic>
#include <memory>
#include <mutex>

#include "content/settings.hpp"
#include "net/event_loop.hpp"
#include "runtime/log.hpp"
#include "store/accounts/tickets.hpp"

namespace passerby::runtime {

/// The login service's public keys, from a file, an address, or OpenID Connect's discovery. They are read
/// again as they age, and when a ticket fits none. While that fails, the old ones stay. Any thread may use
/// it.
class TicketKeys {
 public:
  /// Null if the settings name none. Throws `std::runtime_error` if they are unsafe, or a file is unusable.
  static std::unique_ptr<TicketKeys> named_by(const content::Settings& settings, Log& log);

  TicketKeys(std::string source, std::string issuer, Log& log);

  /// It may block. Throws `Refusal` if they have never been read.
  [[nodiscard]] std::shared_ptr<const store::jose::Keys> get(store::TicketRules::Freshness freshness);
  /// Reads them if they are due, or else the next ticket would.
  void keep_fresh() { refresh(store::TicketRules::Freshness::as_kept); }
  /// Gives up a call that is under way.
  void stop() { is_stopping_ = true; }

 private:
  [[nodiscard]] bool is_a_file() const {
    return !source_.empty() && source_.find("://") == std::string::npos;
  }
  [[nodiscard]] std::shared_ptr<const store::jose::Keys> kept() const;
  void refresh(store::TicketRules::Freshness freshness);
  void read();
  [[nodiscard]] std::string discover() const;
  [[nodiscard]] std::string fetch(const std::string& url) const;

  /// Empty for discovery.
  std::string source_;
  std::string issuer_;
  Log& log_;
  std::atomic<bool> is_stopping_ = false;

  /// Held for a whole reading, with what follows it.
  std::mutex reading_;
  net::Clock::time_point due_;
  /// So that forged tickets cannot turn the server on the provider.
  net::Clock::time_point booked_until_;
  std::string text_;
  std::string problem_;

  mutable std::mutex mutex_;
  std::shared_ptr<const store::jose::Keys> keys_;
};

}  // namespace passerby::runtime
