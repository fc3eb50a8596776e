#include "runtime/login/authenticator.hpp"

#include <fmt/core.h>

#include "base/refusal.hpp"

namespace passerby::runtime {
namespace {

constexpr std::size_t most_waiting = 512;
/// A session takes one read, and after a restart everyone comes at once.
constexpr std::size_t most_waiting_to_resume = 4096;

/// Scripts must not hold up a thread here, so the request starts again once they have answered.
struct NeedsRuling {
  std::string name;
};

store::NameCheck name_check_of(const Authenticator::Request& request) {
  if (!request.rulings) return {};
  return [&rulings = *request.rulings](const std::string& name) {
    const auto found = rulings.find(name);
    if (found == rulings.end()) throw NeedsRuling{name};
    const records::Ruling& ruling = found->second;
    if (!ruling.code().empty()) throw Refusal(ruling.code(), {ruling.reason(), ruling.gloss()});
    return ruling.proposal().name();
  };
}

/// Half the cores, so that a crowd at the door leaves the other half to the world.
std::size_t hashing_threads() {
  return std::clamp<std::size_t>(net::usable_cores() / 2, 1, 4);
}

}  // namespace

Authenticator::Verdict Authenticator::Verdict::unavailable() {
  return {.refusal = Refusal("unavailable", phrase("Accounts cannot be reached just now. Try again."))};
}

void Authenticator::Job::finish(Verdict verdict) {
  answer_on->post([callback = std::move(answer), verdict = std::move(verdict)] { callback(verdict); });
}

Authenticator::Authenticator(store::Store& store, const content::Settings& settings,
                             const StoreWorker& commits, Log& log)
    : store_(store),
      accounts_(store, {settings.max_characters, settings.min_password_length}),
      sessions_(store, {settings.session_idle, settings.session_max}),
      keys_(TicketKeys::named_by(settings, log)),
      ticket_rules_{settings.ticket_secret, settings.ticket_issuer, settings.ticket_audience},
      commits_(commits),
      log_(log),
      passwords_{.jobs = FairQueue<Job>(most_waiting), .threads = {"passwords", hashing_threads()}},
      tickets_{.jobs = FairQueue<Job>(most_waiting), .threads = {"tickets", 2}},
      others_{.jobs = FairQueue<Job>(most_waiting_to_resume), .threads = {"accounts", 1}} {
  if (!keys_) return;
  ticket_rules_.public_keys = [this](store::TicketRules::Freshness freshness) {
    return keys_->get(freshness);
  };
  // So that the log tells of a wrong address before a player does.
  tickets_.threads.post([this] { keys_->keep_fresh(); });
}

bool Authenticator::handles(const wire::ClientMessage& message) {
  return message.has_register_() || message.has_login() || message.has_logout() || message.has_characters() ||
         message.has_create_character() || message.has_play() || message.has_change_password();
}

void Authenticator::ask(Request request, net::EventLoop& answer_on, Answer answer) {
  Lane& lane = lane_for(request.message);
  const IpAddress address = request.address;
  Job job{std::move(request), &answer_on, std::move(answer)};
  // Not through the threads, which may all be waiting for the store.
  if (commits_.is_failing()) return job.finish(Verdict::unavailable());
  const std::scoped_lock lock(lane.mutex);
  if (std::optional<Job> dropped = lane.jobs.push(address, std::move(job)))
    return dropped->finish({.refusal = Refusal("busy", phrase("Many are logging in. Try again."))});
  lane.threads.post([this, &lane] {
    std::unique_lock taking(lane.mutex);
    Job next = lane.jobs.pop();
    taking.unlock();
    next.finish(decide(next.request));
  });
}

void Authenticator::stop() {
  if (keys_) keys_->stop();
  for (Lane* lane : {&passwords_, &tickets_, &others_}) lane->threads.join();
}

Authenticator::Lane& Authenticator::lane_for(const wire::ClientMessage& message) {
  if (!message.login().session().empty()) return others_;
  if (!message.login().ticket().empty()) return tickets_;
  return message.has_register_() || message.has_login() || message.has_change_password() ? passwords_
                                                                                         : others_;
}

Authenticator::Verdict Authenticator::decide(const Request& request) {
  const store::Caller caller{request.address,
                             std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now())};
  try {
    // Entering the world takes a commit, so without this they would wait and hear nothing.
    if (!commits_.is_failing()) return request.grant ? serve(request, caller) : let_in(request, caller);
  } catch (const Refusal& refusal) {
    return {.refusal = refusal};
  } catch (const NeedsRuling& needed) {
    return {.proposal = needed.name};
  } catch (const store::StoreError& error) {
    log_.error(fmt::format("cannot reach an account: {}", error.what()));
  }
  return Verdict::unavailable();
}

Authenticator::Verdict Authenticator::let_in(const Request& request, const store::Caller& caller) {
  const wire::ClientMessage& message = request.message;
  if (!message.has_register_() && !message.has_login())
    throw Refusal("not_logged_in", phrase("Register or log in first."));
  const wire::Login& login = message.login();
  if (!login.session().empty()) {
    const store::Grant grant = sessions_.resume(login.session(), caller.now);
    return {grant, accounts_.choose_character(grant.session.account, login.character())};
  }
  const store::Proof proof =
      message.has_register_()  ? accounts_.sign_up(message.register_().name(), message.register_().password(),
                                                   caller, name_check_of(request))
      : login.ticket().empty() ? accounts_.log_in(login.name(), login.password(), caller)
                               : accounts_.redeem(read_ticket(login.ticket(), ticket_rules_, caller.now),
                                                  login.name(), name_check_of(request));
  // First, so that a slip in the character's name does not use up a ticket.
  const store::Identity identity = accounts_.choose_character(proof.account, login.character());
  return {sessions_.open(proof, caller.now), identity};
}

Authenticator::Verdict Authenticator::serve(const Request& request, const store::Caller& caller) {
  const wire::ClientMessage& message = request.message;
  const store::Grant& grant = *request.grant;
  using Command = wire::ClientMessage;
  const AccountId account = grant.session.account;
  Verdict verdict;
  switch (message.body_case()) {
    case Command::BODY_NOT_SET:
      verdict.grant = sessions_.renew(grant.token, caller.now);
      verdict.is_logged_out = !verdict.grant;
      break;
    case Command::kLogout:
      message.logout().everywhere() ? store_.end_sessions(account, nullptr)
                                    : store_.end_session(grant.session.id);
      verdict.is_logged_out = true;
      break;
    case Command::kPlay: verdict.identity = accounts_.choose_character(account, message.play().name()); break;
    case Command::kChangePassword: {
      const wire::ChangePassword& change = message.change_password();
      verdict.grant = sessions_.open(
          accounts_.change_password(account, change.current(), change.replacement(), caller), caller.now);
      verdict.reply.emplace().mutable_password_changed();
      break;
    }
    case Command::kCreateCharacter:
      accounts_.add_character(account, message.create_character().name(), name_check_of(request));
      [[fallthrough]];
    case Command::kCharacters:
      verdict.reply.emplace();
      for (const std::string& name : accounts_.character_names(account))
        verdict.reply->mutable_characters()->add_names(name);
      break;
    default: throw Refusal("already_logged_in", "this connection has logged in");
  }
  return verdict;
}

}  // namespace passerby::runtime
