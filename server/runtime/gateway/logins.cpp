// How a gate has its connections logged in, and keeps their sessions alive.
#include <fmt/core.h>

#include "runtime/gateway/gate.hpp"

namespace passerby::runtime {
namespace {

using Verdict = Authenticator::Verdict;

constexpr std::chrono::seconds longest_wait_at_the_door{5};
/// A script may ask a service.
constexpr std::chrono::seconds longest_wait_for_a_ruling{15};
/// A refusal takes this much of the connection's pace, so after a few it gets two in a second.
constexpr std::chrono::milliseconds cost_of_a_refusal{500};

}  // namespace

void Gate::ask_authenticator(ConnectionId connection, const wire::ClientMessage& message) {
  Client& client = clients_[connection];
  Authenticator::Request request{message, connections_.address_of(connection), client.grant};
  if (common_.game.load()->handled_events.contains(sim::event_of_a_new_character)) request.rulings.emplace();
  connections_.pause(connection);
  put_question(connection, client, std::move(request));
}

void Gate::put_question(ConnectionId connection, Client& client, Authenticator::Request request) {
  client.question = ++last_question_;
  client.overdue = net::Clock::now() + longest_wait_at_the_door;
  auto answer = [this, connection, question = client.question,
                 again = request.rulings ? request : Authenticator::Request()](const Verdict& verdict) {
    verdict.proposal ? propose(connection, question, again, *verdict.proposal)
                     : on_verdict(connection, question, verdict);
  };
  common_.authenticator.ask(std::move(request), loop_, std::move(answer));
}

void Gate::propose(ConnectionId connection, std::uint64_t question, Authenticator::Request request,
                   const std::string& name) {
  const auto client = clients_.find(connection);
  if (client == clients_.end() || client->second.question != question) return;
  client->second.proposed =
      std::make_unique<std::pair<Authenticator::Request, std::string>>(std::move(request), name);
  client->second.overdue = net::Clock::now() + longest_wait_for_a_ruling;
  records::Envelope envelope = records::envelope_to(records::address::realm);
  envelope.mutable_proposal()->set_connection(raw(connection));
  envelope.mutable_proposal()->set_question(question);
  envelope.mutable_proposal()->set_name(name);
  common_.bus.publish(envelope);
}

void Gate::on_ruling(const records::Ruling& ruling) {
  const auto client = clients_.find(ConnectionId{ruling.proposal().connection()});
  if (client == clients_.end() || client->second.question != ruling.proposal().question() ||
      !client->second.proposed)
    return;
  auto [request, name] = std::move(*std::exchange(client->second.proposed, nullptr));
  request.rulings->emplace(name, ruling);
  put_question(client->first, client->second, std::move(request));
}

void Gate::on_verdict(ConnectionId connection, std::uint64_t question, const Verdict& verdict) {
  const auto found = clients_.find(connection);
  if (found == clients_.end() || found->second.question != question) return;
  Client& client = found->second;
  client.question = 0;
  client.proposed.reset();
  if (verdict.is_logged_out)
    return connections_.dismiss(connection, "logged_out", phrase("You have logged out."));
  if (const auto why =
          verdict.identity ? common_.clearances.why_banned(verdict.identity->account) : std::nullopt)
    return connections_.dismiss(connection, "banned", *why);
  if (verdict.grant) hand_out(connection, client, *verdict.grant);
  if (verdict.identity) return enter(connection, client, *verdict.identity);
  client.overdue.reset();
  if (verdict.refusal && !client.account) note_refusal(connection, *verdict.refusal);
  verdict.refusal ? refuse(connection, *verdict.refusal) : connections_.send(connection, *verdict.reply);
  connections_.resume(connection);
}

void Gate::hand_out(ConnectionId connection, Client& client, const store::Grant& grant) {
  if (!client.grant) client.first_session = grant.session.id;
  const bool is_news = !client.grant || client.grant->token != grant.token ||
                       client.grant->session.expiry != grant.session.expiry;
  client.grant = grant;
  client.renewal = net::Clock::now() + common_.authenticator.renewal_interval();
  if (!is_news) return;
  wire::ServerMessage message;
  message.mutable_session()->set_token(grant.token);
  message.mutable_session()->set_expiry(grant.session.expiry.time_since_epoch().count());
  connections_.send(connection, message);
}

void Gate::enter(ConnectionId connection, Client& client, const store::Identity& identity) {
  ++common_.logins;
  client.account = identity.account;
  client.name = identity.name;
  client.character = identity.character;
  client.login_unix_ms =
      std::chrono::floor<std::chrono::milliseconds>(std::chrono::system_clock::now().time_since_epoch())
          .count();
  for (const wire::ServerMessage& fault : faults_) connections_.send(connection, fault);
  connections_.mark_logged_in(connection);
  common_.log.info(fmt::format("account {} logged in from {}", raw(identity.account),
                               connections_.address_of(connection).to_string()));

  records::Envelope envelope = records::envelope_to(records::address::realm);
  describe(connection, client, *envelope.mutable_logged_in());
  common_.bus.publish(envelope);
}

void Gate::note_refusal(ConnectionId connection, const Refusal& refusal) {
  connections_.penalise(connection, cost_of_a_refusal);
  if (refusals_logged_.admits())
    common_.log.info(fmt::format("a login from {} is refused: {}: {}",
                                 connections_.address_of(connection).to_string(), refusal.code(),
                                 refusal.what()));
}

bool Gate::log_out(AccountId account, SessionId oldest_left) {
  bool has_any = false;
  for (const auto& [connection, client] : clients_) {
    if (client.account != account || client.grant->session.id >= oldest_left) continue;
    connections_.dismiss(connection, "logged_out", phrase("A game master has logged you out."));
    has_any = true;
  }
  return has_any;
}

/// It also finds a session that was revoked while this node could not be told.
void Gate::renew_session(ConnectionId connection, Client& client) {
  client.renewal = net::Clock::now() + common_.authenticator.renewal_interval();
  const auto answer = [this, connection, token = client.grant->token](const Verdict& verdict) {
    const auto found = clients_.find(connection);
    // The connection's own change of password ends its session too, and gives it another.
    if (found == clients_.end() || found->second.question != 0 || found->second.grant->token != token) return;
    if (verdict.grant) hand_out(connection, found->second, *verdict.grant);
    if (verdict.is_logged_out)
      connections_.dismiss(connection, "logged_out", phrase("You have been logged out."));
  };
  common_.authenticator.ask({{}, connections_.address_of(connection), client.grant}, loop_, answer);
}

void Gate::see_to_those_who_wait() {
  constexpr std::size_t most_renewals = 128;
  const net::Clock::time_point now = net::Clock::now();
  round_.fire_at(now + std::chrono::seconds(1));
  std::size_t renewals = 0;
  std::vector<std::pair<ConnectionId, std::uint64_t>> overdue;
  for (auto& [connection, client] : clients_) {
    if (now >= client.renewal && renewals++ < most_renewals) renew_session(connection, client);
    if (client.overdue && now >= *client.overdue) overdue.emplace_back(connection, client.question);
  }
  // On a server that works, a long wait has a good reason, such as a queue or a character still in a fight.
  const bool has_good_reason = overdue.empty() || common_.is_ready();
  for (const auto& [connection, question] : overdue) {
    // Nothing repeats a proposal that was lost.
    if (has_good_reason && !clients_.at(connection).proposed) continue;
    if (question != 0) {
      on_verdict(connection, question, Verdict::unavailable());
    } else {
      connections_.dismiss(connection, "unavailable",
                           phrase("The world cannot be entered just now. Try again."));
    }
  }
}

}  // namespace passerby::runtime
