#pragma once

#include <functional>
#include <mutex>
#include <optional>

#include <map>
#include "base/refusal.hpp"
#include "content/settings.hpp"
#include "net/event_loop.hpp"
#include "protocol/wire.hpp"
#include "runtime/log.hpp"
#include "runtime/login/fair_queue.hpp"
#include "runtime/login/ticket_keys.hpp"
#include "runtime/store_worker.hpp"
#include "store/accounts/accounts.hpp"
#include "store/accounts/sessions.hpp"

namespace passerby::runtime {

/// Handles all that concerns accounts, on threads of its own. Any thread may use it.
class Authenticator {
 public:
  struct Request {
    /// An empty one only asks for the grant to be renewed.
    wire::ClientMessage message;
    IpAddress address;
    /// Absent before a login.
    std::optional<store::Grant> grant;
    /// Absent unless the game's scripts have a say in new characters. Then: what they have said, by the name.
    std::optional<std::map<std::string, records::Ruling>> rulings;
  };

  /// What the connection is to be given, in this order. Any of it may be absent.
  struct Verdict {
    std::optional<store::Grant> grant;
    /// Whom they are to enter the world as.
    std::optional<store::Identity> identity;
    std::optional<wire::ServerMessage> reply;
    std::optional<Refusal> refusal;
    /// In place of all else: a name that needs a ruling, with which the request is to be made again.
    std::optional<std::string> proposal;
    /// The connection is then closed.
    bool is_logged_out = false;

    static Verdict unavailable();
  };

  using Answer = std::function<void(const Verdict&)>;

  /// Throws `std::runtime_error` if the settings for tickets cannot be used.
  Authenticator(store::Store& store, const content::Settings& settings, const StoreWorker& commits, Log& log);

  [[nodiscard]] static bool handles(const wire::ClientMessage& message);

  /// There is always one answer, and never from within the call.
  void ask(Request request, net::EventLoop& answer_on, Answer answer);

  [[nodiscard]] std::chrono::milliseconds renewal_interval() const { return sessions_.renewal_interval(); }
  /// Forgets the failed logins to an account. It blocks.
  void forgive(AccountId account) { accounts_.forgive(account); }
  void stop();

 private:
  struct Job {
    Request request;
    net::EventLoop* answer_on;
    Answer answer;

    void finish(Verdict verdict);
  };

  /// Hashing a password is slow on purpose, and a provider of keys may hang. Each has a lane of its own, so
  /// that neither holds up a player who has a session.
  struct Lane {
    std::mutex mutex;
    FairQueue<Job> jobs;
    net::ThreadPool threads;
  };

  [[nodiscard]] Lane& lane_for(const wire::ClientMessage& message);
  [[nodiscard]] Verdict decide(const Request& request);
  [[nodiscard]] Verdict let_in(const Request& request, const store::Caller& caller);
  [[nodiscard]] Verdict serve(const Request& request, const store::Caller& caller);

  store::Store& store_;
  store::Accounts accounts_;
  store::Sessions sessions_;
  std::unique_ptr<TicketKeys> keys_;
  store::TicketRules ticket_rules_;
  const StoreWorker& commits_;
  Log& log_;
  Lane passwords_;
  Lane tickets_;
  Lane others_;
};

}  // namespace passerby::runtime
