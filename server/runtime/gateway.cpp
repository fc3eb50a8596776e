#include "runtime/gateway.hpp"
#include "base/unicode.hpp"

#include <fmt/core.h>

namespace passerby::runtime {
namespace {

constexpr std::size_t faults_kept = 20;

/// What follows `/gm`, however that is typed: a slip must not say it aloud.
std::optional<std::string_view> staff_line_in(std::string_view text) {
  text = unicode::trimmed(text);
  const std::size_t cut = unicode::offset_of(text, std::string_view("/gm ").size());
  if (unicode::trimmed(unicode::fold(text.substr(0, cut))) != "/gm") return std::nullopt;
  return text.substr(cut);
}

}  // namespace

Gateway::Gateway(net::EventLoop& network, const net::Listening& listening, const net::Limits& limits,
                 ConnectionId first_id, Clearances clearances, Doorman& doorman, bus::Bus& bus, Log& log)
    : clearances_(std::move(clearances)),
      doorman_(doorman),
      bus_(bus),
      log_(log),
      deliveries_(network),
      port_(network, listening, limits, first_id, *this) {
  bus_.subscribe(records::address::gateway, [this](records::Envelope envelope) {
    deliveries_.add([this, received = std::move(envelope)] {
      on_envelope(received);
      return true;
    });
  });
}

void Gateway::add_zone(const std::string& name, ZoneRunner& zone) {
  deliveries_.add([this, name, &zone] {
    zones_.emplace(name, &zone);
    return true;
  });
}

void Gateway::tell_everyone(wire::ServerMessage message) {
  const std::scoped_lock lock(broadcast_mutex_);
  const net::Clock::time_point now = net::Clock::now();
  // Reloads are rare by themselves, and a client must not miss one.
  if (message.has_fault() && broadcast_pace_.next_allowed() > now) return;
  broadcast_pace_.count(now);
  deliveries_.add([this, news = std::move(message)] {
    if (news.has_reloaded()) faults_.clear();
    if (news.has_fault()) faults_.push_back(news);
    if (faults_.size() > faults_kept) faults_.pop_front();
    port_.send_to_all_logged_in(news);
    return true;
  });
}

bool Gateway::dismiss(AccountId account, std::string_view code, std::string_view message) {
  bool has_any = false;
  for (const auto& [connection, session] : sessions_) {
    if (session.account != account) continue;
    port_.dismiss(connection, code, message);
    has_any = true;
  }
  return has_any;
}

void Gateway::on_message(ConnectionId connection, const wire::ClientMessage& message,
                         std::string_view bytes) {
  const auto session = sessions_.find(connection);
  ZoneRunner* zone = session == sessions_.end() ? nullptr : session->second.zone;
  if (message.has_ping()) {
    wire::ServerMessage pong;
    pong.mutable_pong()->set_token(message.ping().token());
    port_.send(connection, pong);
  } else if (Doorman::handles(message)) {
    ask_doorman(connection, message);
  } else if (zone == nullptr) {
    port_.send(connection, wire::error("not_logged_in", "register or log in first"));
  } else if (!intercept_speech(connection, session->second, message) && !zone->submit(connection, bytes)) {
    port_.send(connection, wire::error("busy", "the zone is too busy; try again"));
  }
}

void Gateway::on_close(ConnectionId connection, std::string_view reason) {
  const std::optional<AccountId> account = sessions_[connection].account;
  sessions_.erase(connection);
  if (!account) {
    log_.debug(fmt::format("connection {} ended: {}", raw(connection), reason));
    return;
  }
  log_.info(fmt::format("account {} left: {}", raw(*account), reason));
  records::Envelope envelope = records::envelope_to(records::address::realm);
  envelope.mutable_disconnected()->set_connection(raw(connection));
  envelope.mutable_disconnected()->set_account(raw(*account));
  bus_.publish(envelope);
}

bool Gateway::intercept_speech(ConnectionId connection, const Session& session,
                               const wire::ClientMessage& message) {
  if (!message.has_chat() && !message.has_mail()) return false;
  if (const std::string why = clearances_.why_muted(*session.account); !why.empty()) {
    port_.send(connection, wire::error("muted", why));
    return true;
  }
  const std::optional<std::string_view> line = staff_line_in(message.chat().text());
  if (!line) return false;
  if (const store::Role role = clearances_.of(*session.account).role; role != store::Role::player) {
    staff_listener_(connection, session.name, role, *line);
  } else {
    port_.send(connection, wire::error("not_allowed", "/gm is for game masters"));
  }
  return true;
}

void Gateway::ask_doorman(ConnectionId connection, const wire::ClientMessage& request) {
  if (doorman_.check(
          {request, port_.peer(connection), sessions_[connection].account},
          [this, connection](const Doorman::Verdict& verdict) { on_verdict(connection, verdict); })) {
    port_.pause(connection);
  } else {
    port_.send(connection, wire::error("busy", "many are logging in; try again"));
  }
}

void Gateway::on_verdict(ConnectionId connection, const Doorman::Verdict& verdict) {
  const auto session = sessions_.find(connection);
  if (session == sessions_.end()) return;
  if (const auto* reply = std::get_if<wire::ServerMessage>(&verdict)) {
    port_.send(connection, *reply);
    port_.resume(connection);
    return;
  }
  const auto& identity = std::get<store::Identity>(verdict);
  if (const std::string why = clearances_.why_banned(identity.account); !why.empty())
    return port_.dismiss(connection, "banned", why);
  ++logins_;
  session->second.account = identity.account;
  session->second.name = identity.name;
  for (const wire::ServerMessage& fault : faults_) port_.send(connection, fault);
  port_.mark_logged_in(connection);
  log_.info(fmt::format("account {} logged in", raw(identity.account)));

  records::Envelope envelope = records::envelope_to(records::address::realm);
  envelope.mutable_logged_in()->set_connection(raw(connection));
  envelope.mutable_logged_in()->set_account(raw(identity.account));
  envelope.mutable_logged_in()->set_character(raw(identity.character));
  bus_.publish(envelope);
}

void Gateway::on_envelope(const records::Envelope& envelope) {
  if (envelope.has_dismiss()) {
    const records::Dismiss& order = envelope.dismiss();
    port_.dismiss(ConnectionId{order.connection()}, order.code(), order.message());
  } else if (envelope.has_delivery()) {
    for (const std::uint64_t connection : envelope.delivery().connections())
      port_.send(ConnectionId{connection}, envelope.delivery().frames());
  } else if (const auto session = sessions_.find(ConnectionId{envelope.seated().connection()});
             session != sessions_.end()) {
    session->second.zone = zones_.at(envelope.seated().zone());
    port_.resume_after_next_send(session->first);
  }
}

}  // namespace passerby::runtime
