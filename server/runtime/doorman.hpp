#pragma once

#include <functional>
#include <variant>

#include "net/event_loop.hpp"
#include "protocol/wire.hpp"
#include "runtime/log.hpp"
#include "store/accounts/accounts.hpp"

namespace passerby::runtime {

/// Checks registrations and logins on threads of its own, since hashing a password is slow on purpose.
/// It is used on the network thread, and answers there.
class Doorman {
 public:
  /// Who they are, or the error to send them.
  using Verdict = std::variant<store::Identity, wire::ServerMessage>;

  Doorman(net::EventLoop& network, store::Accounts accounts, Log& log);

  /// False, with no answer to follow, if too many are waiting already.
  [[nodiscard]] bool check(const wire::ClientMessage& request, std::function<void(const Verdict&)> answer);

  void stop() { threads_.join(); }

 private:
  [[nodiscard]] Verdict decide(const wire::ClientMessage& request) const;

  net::EventLoop& network_;
  store::Accounts accounts_;
  Log& log_;
  std::size_t waiting_ = 0;
  net::ThreadPool threads_;
};

}  // namespace passerby::runtime
