#include "runtime/gateway/gate.hpp"
#include "base/unicode.hpp"
#include "protocol/framing.hpp"

#include <fmt/core.h>

namespace passerby::runtime {
namespace {

constexpr std::size_t faults_kept = 20;
constexpr std::chrono::seconds longest_wait_at_the_door{5};

/// As many sockets as Asio reads after one poll, so that reading keeps up with sending.
constexpr std::size_t packets_per_slice = 128;

/// What follows `/gm`, however that is typed: a slip must not say it aloud.
std::optional<std::string_view> staff_line_in(std::string_view text) {
  text = unicode::trimmed(text);
  const std::size_t cut = unicode::offset_of(text, std::string_view("/gm ").size());
  if (unicode::trimmed(unicode::fold(text.substr(0, cut))) != "/gm") return std::nullopt;
  return text.substr(cut);
}

/// What a zone says to one who has left it: nothing that could be mistaken for news of their present zone.
bool is_a_last_word(std::string_view frames) {
  const std::optional<std::string_view> frame = wire::take_frame(frames, wire::Form::binary, frames.size());
  wire::ServerMessage message;
  return frame && frames.empty() && frame->starts_with(static_cast<char>(wire::FrameKind::message)) &&
         message.ParseFromArray(frame->data() + 1, static_cast<int>(frame->size() - 1)) &&
         (message.has_error() || message.has_trade() || message.has_mail_sent());
}

}  // namespace

Gate::Gate(net::EventLoop& loop, const net::Limits& limits, Common& common)
    : common_(common), loop_(loop), deliveries_(loop), connections_(loop, limits, *this) {
  overdue_check_.fire_at(net::Clock::now());
}

void Gate::add_zone(const std::string& name, Intake& zone) {
  in_turn([this, name, &zone] { zones_.emplace(name, &zone); });
}

void Gate::tell_everyone(const wire::ServerMessage& news) {
  in_turn([this, news] {
    if (news.has_reloaded()) faults_.clear();
    if (news.has_fault()) faults_.push_back(news);
    if (faults_.size() > faults_kept) faults_.pop_front();
    connections_.send_to_all_logged_in(news);
  });
}

void Gate::send(std::span<const net::Packet> packets, std::function<void()> when_sent, const Intake* source) {
  deliveries_.add([this, packets, source, when_sent = std::move(when_sent)]() mutable {
    const std::size_t slice = std::min(packets_per_slice, packets.size());
    connections_.send(source == nullptr ? packets.first(slice)
                                        : without_strays(packets.first(slice), *source));
    packets = packets.subspan(slice);
    if (packets.empty()) when_sent();
    return packets.empty();
  });
}

/// Between nodes, one zone's last packet may come after the next one's welcome.
std::span<const net::Packet> Gate::without_strays(std::span<const net::Packet> packets,
                                                  const Intake& source) {
  sifted_.clear();
  for (const net::Packet& packet : packets) {
    const auto session = sessions_.find(packet.connection);
    if (session != sessions_.end() && (session->second.zone == &source || is_a_last_word(packet.frames)))
      sifted_.push_back(packet);
  }
  return sifted_;
}

void Gate::seat(const records::Seated& seated) {
  const auto session = sessions_.find(ConnectionId{seated.connection()});
  const std::pair turn(seated.turn().epoch(), seated.turn().number());
  if (session == sessions_.end() || turn < session->second.turn) return;
  session->second.turn = turn;
  session->second.zone = zones_.at(seated.zone());
  if (session->second.question == 0) session->second.overdue.reset();
  connections_.resume_after_next_send(session->first);
}

std::vector<Gate::Attendee> Gate::attendees() const {
  std::vector<Attendee> all;
  for (const auto& [connection, session] : sessions_) {
    if (session.account && connections_.is_open(connection))
      all.push_back({connection, *session.account, session.name});
  }
  return all;
}

void Gate::take_attendance() {
  records::Envelope envelope = records::envelope_to(records::address::realm);
  for (const auto& [connection, session] : sessions_) {
    if (session.account && connections_.is_open(connection))
      describe(connection, session, *envelope.mutable_attendance()->add_logins());
  }
  if (envelope.has_attendance()) common_.bus.publish(envelope);
}

void Gate::see_everyone_off() {
  for (const auto& [connection, session] : sessions_) {
    if (session.account) report_gone(connection, *session.account);
  }
}

void Gate::dismiss_the_banned() {
  for (const auto& [connection, session] : sessions_) {
    const std::string why = session.account ? common_.clearances.why_banned(*session.account) : "";
    if (!why.empty()) connections_.dismiss(connection, "banned", why);
  }
}

void Gate::describe(ConnectionId connection, const Session& session, records::LoggedIn& login) {
  login.set_connection(raw(connection));
  login.set_account(raw(session.account.value_or(AccountId())));
  login.set_character(raw(session.character));
  login.set_unix_ms(session.login_unix_ms);
}

bool Gate::dismiss(AccountId account, std::string_view code, std::string_view message) {
  bool has_any = false;
  for (const auto& [connection, session] : sessions_) {
    if (session.account != account) continue;
    connections_.dismiss(connection, code, message);
    has_any = true;
  }
  return has_any;
}

void Gate::on_message(ConnectionId connection, const wire::ClientMessage& message, std::string_view bytes) {
  const auto session = sessions_.find(connection);
  const bool is_seated = session != sessions_.end() && session->second.zone != nullptr;
  if (message.has_ping()) {
    wire::ServerMessage pong;
    pong.mutable_pong()->set_token(message.ping().token());
    connections_.send(connection, pong);
    return;
  }
  if (is_seated && intercept_speech(connection, session->second, message)) return;
  if (Doorman::handles(message)) {
    ask_doorman(connection, message);
  } else if (is_seated) {
    pass_to_zone(connection, session->second, message, bytes);
  } else {
    connections_.send(connection, wire::error("not_logged_in", "register or log in first"));
  }
}

void Gate::pass_to_zone(ConnectionId connection, const Session& session, const wire::ClientMessage& message,
                        std::string_view bytes) {
  // Only the zone can tell whether these publish any text.
  const bool is_muted = (message.has_custom() || message.has_answer() || message.has_guild()) &&
                        !common_.clearances.why_muted(*session.account).empty();
  if (!session.zone->is_in_reach()) {
    connections_.send(connection,
                      wire::error("unavailable", "your zone is out of reach just now; try again"));
  } else if (!session.zone->submit({connection, bytes, is_muted})) {
    connections_.send(connection, wire::error("busy", "the zone is too busy; try again"));
  }
}

void Gate::on_caught_up(ConnectionId connection) {
  const auto session = sessions_.find(connection);
  if (session != sessions_.end() && session->second.zone != nullptr)
    std::ignore = session->second.zone->submit({.connection = connection, .has_caught_up = true});
}

void Gate::on_close(ConnectionId connection, std::string_view reason) {
  const std::optional<AccountId> account = sessions_[connection].account;
  sessions_.erase(connection);
  if (!account) {
    common_.log.debug(fmt::format("connection {} ended: {}", raw(connection), reason));
    return;
  }
  common_.log.info(fmt::format("account {} left: {}", raw(*account), reason));
  report_gone(connection, *account);
}

void Gate::report_gone(ConnectionId connection, AccountId account) {
  records::Envelope envelope = records::envelope_to(records::address::realm);
  envelope.mutable_disconnected()->set_connection(raw(connection));
  envelope.mutable_disconnected()->set_account(raw(account));
  common_.bus.publish(envelope);
}

bool Gate::intercept_speech(ConnectionId connection, const Session& session,
                            const wire::ClientMessage& message) {
  if (!message.has_chat() && !message.has_mail() && !message.has_create_character()) return false;
  if (const std::string why = common_.clearances.why_muted(*session.account); !why.empty()) {
    connections_.send(connection, wire::error("muted", why));
    return true;
  }
  const std::optional<std::string_view> line = staff_line_in(message.chat().text());
  if (!line) return false;
  if (const store::Role role = common_.clearances.of(*session.account).role; role != store::Role::player) {
    common_.staff_listener(connection, session.name, role, *line);
  } else {
    connections_.send(connection, wire::error("not_allowed", "/gm is for game masters"));
  }
  return true;
}

void Gate::ask_doorman(ConnectionId connection, const wire::ClientMessage& request) {
  Session& session = sessions_[connection];
  const std::uint64_t question = ++last_question_;
  const auto answer = [this, connection, question](const Doorman::Verdict& verdict) {
    on_verdict(connection, question, verdict);
  };
  if (common_.doorman.check({request, connections_.peer(connection), session.account}, loop_, answer)) {
    session.question = question;
    session.overdue = net::Clock::now() + longest_wait_at_the_door;
    connections_.pause(connection);
  } else {
    connections_.send(connection, wire::error("busy", "many are logging in; try again"));
  }
}

void Gate::on_verdict(ConnectionId connection, std::uint64_t question, const Doorman::Verdict& verdict) {
  const auto session = sessions_.find(connection);
  if (session == sessions_.end() || session->second.question != question) return;
  session->second.question = 0;
  if (const auto* reply = std::get_if<wire::ServerMessage>(&verdict)) {
    session->second.overdue.reset();
    connections_.send(connection, *reply);
    connections_.resume(connection);
    return;
  }
  const auto& identity = std::get<store::Identity>(verdict);
  if (const std::string why = common_.clearances.why_banned(identity.account); !why.empty())
    return connections_.dismiss(connection, "banned", why);
  ++common_.logins;
  session->second.account = identity.account;
  session->second.name = identity.name;
  session->second.character = identity.character;
  session->second.login_unix_ms =
      std::chrono::floor<std::chrono::milliseconds>(std::chrono::system_clock::now().time_since_epoch())
          .count();
  for (const wire::ServerMessage& fault : faults_) connections_.send(connection, fault);
  connections_.mark_logged_in(connection);
  common_.log.info(fmt::format("account {} logged in", raw(identity.account)));

  records::Envelope envelope = records::envelope_to(records::address::realm);
  describe(connection, session->second, *envelope.mutable_logged_in());
  common_.bus.publish(envelope);
}

/// On a server that works, a long wait has a good reason, such as a queue or a character still in a fight.
void Gate::answer_the_overdue() {
  const net::Clock::time_point now = net::Clock::now();
  overdue_check_.fire_at(now + std::chrono::seconds(1));
  std::vector<std::pair<ConnectionId, std::uint64_t>> overdue;
  for (const auto& [connection, session] : sessions_) {
    if (session.overdue && now >= *session.overdue) overdue.emplace_back(connection, session.question);
  }
  if (overdue.empty() || common_.is_ready()) return;
  for (const auto& [connection, question] : overdue) {
    if (question != 0) {
      on_verdict(connection, question, Doorman::unavailable());
    } else {
      connections_.dismiss(connection, "unavailable", "the world cannot be entered just now; try again");
    }
  }
}

}  // namespace passerby::runtime
