#include "runtime/gateway/gate.hpp"
#include "base/unicode.hpp"
#include "protocol/framing.hpp"

#include <fmt/core.h>

namespace passerby::runtime {
namespace {

constexpr std::size_t faults_kept = 20;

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
  round_.fire_at(net::Clock::now());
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
    const auto client = clients_.find(packet.connection);
    if (client != clients_.end() && (client->second.zone == &source || is_a_last_word(packet.frames)))
      sifted_.push_back(packet);
  }
  return sifted_;
}

void Gate::seat(const records::Seated& seated) {
  const auto client = clients_.find(ConnectionId{seated.connection()});
  const std::pair turn(seated.turn().epoch(), seated.turn().number());
  if (client == clients_.end() || turn < client->second.turn) return;
  client->second.turn = turn;
  client->second.zone = zones_.at(seated.zone());
  if (client->second.question == 0) client->second.overdue.reset();
  connections_.resume_after_next_send(client->first);
}

std::vector<Gate::Attendee> Gate::attendees() const {
  std::vector<Attendee> all;
  for (const auto& [connection, client] : clients_) {
    if (client.account && connections_.is_open(connection))
      all.push_back({connection, *client.account, client.name});
  }
  return all;
}

void Gate::take_attendance() {
  records::Envelope envelope = records::envelope_to(records::address::realm);
  for (const auto& [connection, client] : clients_) {
    if (client.account && connections_.is_open(connection))
      describe(connection, client, *envelope.mutable_attendance()->add_logins());
  }
  if (envelope.has_attendance()) common_.bus.publish(envelope);
}

void Gate::see_everyone_off() {
  for (const auto& [connection, client] : clients_) {
    if (client.account) report_gone(connection, *client.account);
  }
}

void Gate::dismiss_the_banned() {
  for (const auto& [connection, client] : clients_) {
    if (const auto why = client.account ? common_.clearances.why_banned(*client.account) : std::nullopt)
      connections_.dismiss(connection, "banned", *why);
  }
}

void Gate::describe(ConnectionId connection, const Client& client, records::LoggedIn& login) {
  login.set_connection(raw(connection));
  login.set_account(raw(client.account.value_or(AccountId())));
  login.set_character(raw(client.character));
  login.set_unix_ms(client.login_unix_ms);
  login.set_session(raw(client.first_session));
  login.set_language(client.language);
}

std::string Gate::wording_for(ConnectionId connection, PhraseView reason) {
  const auto client = clients_.find(connection);
  const sim::ContentRef game = common_.game;
  return game->render(
      reason, game->translations->nearest_to(client == clients_.end() ? "" : client->second.language));
}

void Gate::refuse(ConnectionId connection, const Refusal& refusal) {
  connections_.send(connection, wire::error(refusal.code(), wording_for(connection, refusal.reason())));
}

bool Gate::dismiss(AccountId account, std::string_view code, const Phrase& message) {
  bool has_any = false;
  for (const auto& [connection, client] : clients_) {
    if (client.account != account) continue;
    connections_.dismiss(connection, code, message);
    has_any = true;
  }
  return has_any;
}

void Gate::on_message(ConnectionId connection, const wire::ClientMessage& message, std::string_view bytes) {
  const auto client = clients_.find(connection);
  const bool is_seated = client != clients_.end() && client->second.zone != nullptr;
  if (message.has_ping()) {
    wire::ServerMessage pong;
    pong.mutable_pong()->set_token(message.ping().token());
    connections_.send(connection, pong);
    return;
  }
  if (message.has_language()) {
    clients_[connection].language = Translations::canonical(message.language().tag());
    if (!is_seated) return;
  }
  if (is_seated && intercept_speech(connection, client->second, message)) return;
  if (Authenticator::handles(message)) {
    ask_authenticator(connection, message);
  } else if (is_seated) {
    pass_to_zone(connection, client->second, message, bytes);
  } else {
    refuse(connection, {"not_logged_in", phrase("Register or log in first.")});
  }
}

void Gate::pass_to_zone(ConnectionId connection, const Client& client, const wire::ClientMessage& message,
                        std::string_view bytes) {
  // Only the zone can tell whether these publish any text.
  const bool is_muted =
      (message.has_custom() || message.has_answer() || message.has_guild() || message.has_panel()) &&
      common_.clearances.why_muted(*client.account);
  if (!client.zone->is_in_reach()) {
    refuse(connection, {"unavailable", phrase("The world is out of reach just now. Try again.")});
  } else if (!client.zone->submit({connection, bytes, is_muted})) {
    refuse(connection, Refusal::busy());
  }
}

void Gate::on_caught_up(ConnectionId connection) {
  const auto client = clients_.find(connection);
  if (client != clients_.end() && client->second.zone != nullptr)
    std::ignore = client->second.zone->submit({.connection = connection, .has_caught_up = true});
}

void Gate::on_close(ConnectionId connection, std::string_view reason) {
  const std::optional<AccountId> account = clients_[connection].account;
  clients_.erase(connection);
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

bool Gate::intercept_speech(ConnectionId connection, const Client& client,
                            const wire::ClientMessage& message) {
  if (!message.has_chat() && !message.has_mail() && !message.has_create_character()) return false;
  if (const std::optional<Phrase> why = common_.clearances.why_muted(*client.account)) {
    refuse(connection, {"muted", *why});
    return true;
  }
  const std::optional<std::string_view> line = staff_line_in(message.chat().text());
  if (!line) return false;
  if (const store::Role role = common_.clearances.of(*client.account).role; role != store::Role::player) {
    common_.staff_listener(connection, client.name, role, *line);
  } else {
    refuse(connection, {"not_allowed", phrase("Only game masters can use /gm.")});
  }
  return true;
}

}  // namespace passerby::runtime
