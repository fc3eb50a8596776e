#include "runtime/gateway/doorman.hpp"

#include <fmt/core.h>

#include "base/refusal.hpp"

namespace passerby::runtime {
namespace {

constexpr std::size_t most_waiting = 512;

/// Half the cores, so that a crowd at the door leaves the other half to the world.
std::size_t hashing_threads() {
  return std::clamp<std::size_t>(net::usable_cores() / 2, 1, 4);
}

}  // namespace

Doorman::Doorman(store::Store& store, store::AccountRules rules, const StoreWorker& commits, Log& log)
    : accounts_(store, std::move(rules)),
      commits_(commits),
      log_(log),
      threads_("accounts", hashing_threads()) {}

bool Doorman::handles(const wire::ClientMessage& message) {
  return message.has_register_() || message.has_login() || message.has_characters() ||
         message.has_create_character() || message.has_play() || message.has_change_password();
}

wire::ServerMessage Doorman::unavailable() {
  return wire::error("unavailable", "accounts cannot be reached just now; try again");
}

bool Doorman::check(Request request, net::EventLoop& answer_on, std::function<void(const Verdict&)> answer) {
  // Not through the threads, which may all be waiting for the store.
  if (commits_.is_failing()) {
    answer_on.post([answer = std::move(answer)] { answer(unavailable()); });
    return true;
  }
  if (++waiting_ > most_waiting) {
    --waiting_;
    return false;
  }
  threads_.post([this, &answer_on, request = std::move(request), answer = std::move(answer)] {
    answer_on.post([this, answer, verdict = decide(request)] {
      --waiting_;
      answer(verdict);
    });
  });
  return true;
}

Doorman::Verdict Doorman::decide(const Request& request) {
  const store::Caller caller{request.address,
                             std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now())};
  try {
    // Entering the world takes a commit, so without this they would wait and hear nothing.
    if (!commits_.is_failing())
      return request.account ? serve(request.message, *request.account, caller)
                             : let_in(request.message, caller);
  } catch (const Refusal& refusal) {
    return wire::error(refusal.code(), refusal.what());
  } catch (const store::StoreError& error) {
    log_.error(fmt::format("cannot reach an account: {}", error.what()));
  }
  return unavailable();
}

store::Identity Doorman::let_in(const wire::ClientMessage& message, const store::Caller& caller) {
  const wire::Login& login = message.login();
  if (message.has_register_())
    return accounts_.choose_character(
        accounts_.sign_up(message.register_().name(), message.register_().password()), "");
  if (!message.has_login()) throw Refusal("not_logged_in", "register or log in first");
  const AccountId account = login.ticket().empty() ? accounts_.log_in(login.name(), login.password(), caller)
                                                   : accounts_.redeem(login.ticket(), caller.now);
  return accounts_.choose_character(account, login.character());
}

Doorman::Verdict Doorman::serve(const wire::ClientMessage& message, AccountId account,
                                const store::Caller& caller) {
  if (message.has_register_() || message.has_login())
    throw Refusal("already_logged_in", "this connection has logged in");
  if (message.has_play()) return accounts_.choose_character(account, message.play().name());
  wire::ServerMessage reply;
  if (message.has_change_password()) {
    accounts_.change_password(account, message.change_password().current(),
                              message.change_password().replacement(), caller);
    reply.mutable_password_changed();
    return reply;
  }
  if (message.has_create_character()) accounts_.add_character(account, message.create_character().name());
  for (const std::string& name : accounts_.character_names(account))
    reply.mutable_characters()->add_names(name);
  return reply;
}

}  // namespace passerby::runtime
