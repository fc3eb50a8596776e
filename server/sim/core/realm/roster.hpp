#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>

#include "sim/core/commits/store_queries.hpp"
#include "sim/core/realm/realm_hooks.hpp"

namespace passerby::sim {

/// With many, envelopes from them may be lost, they outlast the realm, and other nodes may have other maps.
enum class Gateways : bool { one, many };

/// Who is online, and which zone has them.
///
/// Every character passes through here on the way into a zone. Nobody of its account is let in again
/// until that zone has stored it and said so, or has started anew without it. So a character has one
/// owner at a time, and is never read while stale.
class Roster {
 public:
  Roster(const ContentRef& content, const RealmHooks& hooks, Committer& committer, StoreQueries& store,
         RealmOutput& output, Directory& directory, Gateways gateways)
      : content_(content),
        hooks_(hooks),
        committer_(committer),
        store_(store),
        output_(output),
        directory_(directory),
        gateways_(gateways) {}

  void recover(const records::Recovery& stored);

  /// Logs out those of whom no gateway has spoken for a while.
  void begin_tick(Tick now);
  void on_attendance(const records::Attendance& attendance);
  void on_login(const records::LoggedIn& login);
  void on_disconnect(const records::Disconnected& disconnect);
  void on_departure(const std::string& from, const records::Departed& departed);
  void on_opened(const std::string& from, const records::Opened& opened);

  /// After a change to whom they ignore.
  void store_seat_of(AccountId account);
  [[nodiscard]] bool has(AccountId account) const { return present_.contains(account); }

 private:
  static constexpr PhraseView logged_in_elsewhere = phrase("You have logged in elsewhere.");

  /// An account whose character is being loaded, or is with a zone.
  struct Presence {
    AccountId account{};
    /// Who wants to play it now, if anyone, and as which character.
    std::optional<ConnectionId> connection;
    CharacterId character{};
    /// The last that the client was told.
    std::uint32_t epoch = 0;
    /// Absent while loading.
    std::optional<records::Seat> seat;
    /// The one that the directory lists.
    std::optional<CharacterId> listed;
    std::uint32_t bounces = 0;

    /// No zone has been sent the character since the login.
    bool is_logging_in = false;
    /// What the client asked for at that login, if anything.
    std::string language;
    /// Of two connections that both want the account, the one with the newer session has it, so that a device
    /// which wakes up pushes nobody out. With the same session, the one with the later login does.
    SessionId session{};
    std::int64_t login_unix_ms = 0;
    /// When the gateway last spoke of the connection.
    std::optional<Tick> heard;
    /// It has no seat, and nothing is being loaded until the connection is known to be alive.
    bool is_parked = false;
  };

  /// With the account in no zone: admits the wanted character, loads it if it is not at hand, or
  /// forgets the account if nobody wants it.
  void proceed(Presence& presence, std::optional<records::Character> at_hand,
               const records::Departed& journey = {});
  void on_loaded(AccountId account, const records::Answer& answer);
  void resume(const records::Seat& seat);
  [[nodiscard]] bool is_in_doubt(const Presence& presence) const;
  void unpark(Presence& presence);
  void lose_connection(Presence& presence);
  void admit(Presence& presence, records::Character character, const records::Departed& journey);
  void unseat(Presence& presence);
  void evict(Presence& presence);
  void dismiss(Presence& presence, const char* code, PhraseView message);
  void dismiss(ConnectionId connection, const char* code, PhraseView message);
  [[nodiscard]] bool can_stand_at(const records::Place& place) const;

  const ContentRef& content_;
  const RealmHooks& hooks_;
  Committer& committer_;
  StoreQueries& store_;
  RealmOutput& output_;
  Directory& directory_;
  Gateways gateways_;
  Tick now_;
  std::uint64_t admissions_ = 0;
  std::map<AccountId, Presence> present_;
};

}  // namespace passerby::sim
