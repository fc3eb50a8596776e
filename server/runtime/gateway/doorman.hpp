#pragma once

#include <atomic>
#include <functional>
#include <optional>
#include <variant>

#include "net/event_loop.hpp"
#include "protocol/wire.hpp"
#include "runtime/log.hpp"
#include "runtime/store_worker.hpp"
#include "store/accounts/accounts.hpp"

namespace passerby::runtime {

/// Handles all that concerns accounts, on threads of its own, since hashing a password is slow on purpose.
/// Any thread may use it.
class Doorman {
 public:
  struct Request {
    wire::ClientMessage message;
    std::string address;
    /// Absent before a login.
    std::optional<AccountId> account;
  };

  /// Whom they are to enter the world as, or else the reply to send them.
  using Verdict = std::variant<store::Identity, wire::ServerMessage>;

  Doorman(store::Store& store, store::AccountRules rules, const StoreWorker& commits, Log& log);

  [[nodiscard]] static bool handles(const wire::ClientMessage& message);
  [[nodiscard]] static wire::ServerMessage unavailable();

  /// False, with no answer to follow, if too many are waiting already.
  [[nodiscard]] bool check(Request request, net::EventLoop& answer_on,
                           std::function<void(const Verdict&)> answer);

  void stop() { threads_.join(); }

 private:
  [[nodiscard]] Verdict decide(const Request& request);
  [[nodiscard]] store::Identity let_in(const wire::ClientMessage& message, const store::Caller& caller);
  [[nodiscard]] Verdict serve(const wire::ClientMessage& message, AccountId account,
                              const store::Caller& caller);

  store::Accounts accounts_;
  const StoreWorker& commits_;
  Log& log_;
  std::atomic<std::size_t> waiting_ = 0;
  net::ThreadPool threads_;
};

}  // namespace passerby::runtime
