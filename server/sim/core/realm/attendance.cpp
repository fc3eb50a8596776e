// How the roster keeps up with gateways that it hears only now and then, and that outlast it.

#include "sim/core/realm/roster.hpp"

namespace passerby::sim {
namespace {

// A gateway speaks of each of its players once a second.
constexpr std::chrono::milliseconds silence_to_doubt{2500};
constexpr std::chrono::seconds silence_to_log_out{6};

}  // namespace

void Roster::resume(const records::Seat& seat) {
  const AccountId account{seat.account()};
  const ConnectionId connection{seat.connection()};
  const CharacterId id{seat.character()};
  present_[account] = {.account = account,
                       .connection = connection,
                       .character = id,
                       .seat = seat,
                       .listed = id,
                       .session = SessionId{seat.session()},
                       .login_unix_ms = seat.login_unix_ms()};
  records::Character character;
  character.set_id(seat.character());
  character.set_account(seat.account());
  character.set_name(seat.name());
  *character.mutable_ignored() = seat.ignored();
  character.set_language(seat.language());
  directory_.enter(character, seat.zone(), connection);
}

void Roster::begin_tick(Tick now) {
  now_ = now;
  const TickRate rate = content_->rules.rate;
  if (gateways_ == Gateways::one || now.number % rate.per_second != 0) return;
  for (auto next = present_.begin(); next != present_.end();) {
    Presence& presence = (next++)->second;
    if (presence.connection && now >= presence.heard.value_or(Tick()) + rate.covering(silence_to_log_out))
      lose_connection(presence);
  }
}

void Roster::on_attendance(const records::Attendance& attendance) {
  for (const records::LoggedIn& login : attendance.logins()) {
    const ConnectionId connection{login.connection()};
    const auto entry = present_.find(AccountId{login.account()});
    Presence* known = entry == present_.end() || !entry->second.connection ? nullptr : &entry->second;
    const bool is_news = known == nullptr || std::pair(SessionId{login.session()}, login.unix_ms()) >
                                                 std::pair(known->session, known->login_unix_ms);
    if (!is_news && known->connection == connection && known->character == CharacterId{login.character()}) {
      known->heard = now_;
      unpark(*known);
    } else if (!is_news && known->connection != connection) {
      dismiss(connection, "replaced", logged_in_elsewhere);
    } else {
      on_login(login);
    }
  }
}

bool Roster::is_in_doubt(const Presence& presence) const {
  return gateways_ == Gateways::many && presence.connection &&
         (!presence.heard || now_ >= *presence.heard + content_->rules.rate.covering(silence_to_doubt));
}

}  // namespace passerby::sim
