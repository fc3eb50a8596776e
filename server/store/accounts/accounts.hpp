#pragma once

#include <chrono>
#include <string>

#include "store/store.hpp"

namespace passerby::store {

/// The three ways in. Calls block, may come from any thread, and throw `Refusal` or `StoreError`.
class Accounts {
 public:
  /// An empty secret turns tickets off.
  Accounts(Store& store, std::string ticket_secret)
      : store_(store), ticket_secret_(std::move(ticket_secret)) {}

  [[nodiscard]] Identity sign_up(const std::string& name, const std::string& password) const;
  [[nodiscard]] Identity log_in(const std::string& name, const std::string& password) const;
  /// The first ticket of a subject makes its account.
  [[nodiscard]] Identity redeem(const std::string& token, std::chrono::sys_seconds now) const;

 private:
  Store& store_;
  std::string ticket_secret_;
};

}  // namespace passerby::store
