#include "runtime/doorman.hpp"

#include <fmt/core.h>

#include "store/accounts/refusal.hpp"

namespace passerby::runtime {
namespace {

constexpr std::size_t most_waiting = 512;

/// Half the cores, so that a crowd at the door leaves the other half to the world.
std::size_t hashing_threads() {
  return std::clamp<std::size_t>(std::thread::hardware_concurrency() / 2, 1, 4);
}

}  // namespace

Doorman::Doorman(net::EventLoop& network, store::Accounts accounts, Log& log)
    : network_(network), accounts_(std::move(accounts)), log_(log), threads_("accounts", hashing_threads()) {}

bool Doorman::check(const wire::ClientMessage& request, std::function<void(const Verdict&)> answer) {
  if (waiting_ == most_waiting) return false;
  ++waiting_;
  threads_.post([this, request, answer = std::move(answer)] {
    network_.post([this, answer, verdict = decide(request)] {
      --waiting_;
      answer(verdict);
    });
  });
  return true;
}

Doorman::Verdict Doorman::decide(const wire::ClientMessage& request) const {
  try {
    if (request.has_register_())
      return accounts_.sign_up(request.register_().name(), request.register_().password());
    const wire::Login& login = request.login();
    if (login.ticket().empty()) return accounts_.log_in(login.name(), login.password());
    return accounts_.redeem(login.ticket(),
                            std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now()));
  } catch (const store::Refusal& refusal) {
    return wire::error(refusal.code(), refusal.what());
  } catch (const store::StoreError& error) {
    log_.error(fmt::format("cannot check a login: {}", error.what()));
    return wire::error("unavailable", "accounts cannot be reached just now; try again");
  }
}

}  // namespace passerby::runtime
