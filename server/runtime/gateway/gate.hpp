#pragma once

#include <atomic>
#include <deque>
#include <map>
#include <optional>

#include <boost/unordered/unordered_flat_map.hpp>

#include "bus/bus.hpp"
#include "net/connections.hpp"
#include "net/pace.hpp"
#include "net/serial_queue.hpp"
#include "runtime/gateway/clearances.hpp"
#include "runtime/gateway/outlet.hpp"
#include "runtime/login/authenticator.hpp"
#include "sim/definitions/content.hpp"

namespace passerby::runtime {

/// One network thread's part of the gateway. It knows who each of its connections is and which zone has them,
/// and routes their messages there. A client keeps its socket as it moves between zones.
class Gate : net::ClientHandler {
 public:
  /// For what follows `/gm` in the chat of an account that has a role.
  using StaffListener =
      std::function<void(ConnectionId, const std::string& name, store::Role, std::string_view line)>;

  /// What all gates use at once.
  struct Common {
    Clearances clearances;
    Authenticator& authenticator;
    bus::Bus& bus;
    Log& log;
    StaffListener staff_listener;
    /// Whether the server works well enough to let players in.
    std::function<bool()> is_ready;
    std::atomic<std::int64_t> logins = 0;
    /// For its translations, and for whether its scripts have a say in new characters.
    std::atomic<sim::ContentRef> game;
  };

  /// One who is logged in, whether or not a zone has them just now.
  struct Attendee {
    ConnectionId connection;
    AccountId account;
    std::string name;
  };

  Gate(net::EventLoop& loop, const net::Limits& limits, Common& common);

  // From any thread. They share one queue, so that nothing overtakes a zone's last packet or its welcome.

  /// Has `work` done on this gate's thread.
  template <class Work>
  void in_turn(Work work) {
    deliveries_.add([work = std::move(work)] {
      work();
      return true;
    });
  }
  void add_zone(const std::string& name, Intake& zone);
  void tell_everyone(const wire::ServerMessage& news);
  /// The packets must last until `when_sent` is called.
  void send(std::span<const net::Packet> packets, std::function<void()> when_sent,
            const Intake* source = nullptr);

  // On its own thread.

  [[nodiscard]] net::Connections& connections() { return connections_; }
  [[nodiscard]] std::vector<Attendee> attendees() const;
  void seat(const records::Seated& seated);
  void on_ruling(const records::Ruling& ruling);
  /// Both tell the realm of all who are logged in: that they still are, or that they are not.
  void take_attendance();
  void see_everyone_off();
  void dismiss_the_banned();
  /// Closes the account's connections. False if it has none here.
  bool dismiss(AccountId account, std::string_view code, const Phrase& message);
  /// The same for those whose session is older than the oldest that is left.
  bool log_out(AccountId account, SessionId oldest_left);

 private:
  /// From the first question to the authenticator on. A connection is paused until it has its answer, or its
  /// zone.
  struct Client {
    std::optional<AccountId> account;
    Intake* zone = nullptr;
    /// Of the admission to that zone.
    std::pair<std::uint64_t, std::uint64_t> turn;
    CharacterId character{};
    std::string name;
    std::int64_t login_unix_ms = 0;
    /// A new password gives another grant, and the realm goes on knowing the connection by its first.
    SessionId first_session{};
    std::optional<store::Grant> grant;
    net::Clock::time_point renewal = net::Clock::time_point::max();
    /// While it is paused: when it has waited long.
    std::optional<net::Clock::time_point> overdue;
    /// The one that the authenticator has yet to answer, or 0.
    std::uint64_t question = 0;
    /// While that waits for the game's scripts: the request, and the name that they were asked about.
    std::unique_ptr<std::pair<Authenticator::Request, std::string>> proposed;
    std::string language;
  };

  void on_message(ConnectionId connection, const wire::ClientMessage& message,
                  std::string_view bytes) override;
  void on_close(ConnectionId connection, std::string_view reason) override;
  void on_caught_up(ConnectionId connection) override;
  [[nodiscard]] std::string wording_for(ConnectionId connection, PhraseView reason) override;
  void refuse(ConnectionId connection, const Refusal& refusal);
  static void describe(ConnectionId connection, const Client& client, records::LoggedIn& login);
  void report_gone(ConnectionId connection, AccountId account);
  std::span<const net::Packet> without_strays(std::span<const net::Packet> packets, const Intake& source);
  void pass_to_zone(ConnectionId connection, const Client& client, const wire::ClientMessage& message,
                    std::string_view bytes);
  /// True if it goes no further.
  bool intercept_speech(ConnectionId connection, const Client& client, const wire::ClientMessage& message);

  // In logins.cpp.
  void ask_authenticator(ConnectionId connection, const wire::ClientMessage& message);
  void put_question(ConnectionId connection, Client& client, Authenticator::Request request);
  void propose(ConnectionId connection, std::uint64_t question, Authenticator::Request request,
               const std::string& name);
  void on_verdict(ConnectionId connection, std::uint64_t question, const Authenticator::Verdict& verdict);
  void hand_out(ConnectionId connection, Client& client, const store::Grant& grant);
  void enter(ConnectionId connection, Client& client, const store::Identity& identity);
  void note_refusal(ConnectionId connection, const Refusal& refusal);
  void renew_session(ConnectionId connection, Client& client);
  void see_to_those_who_wait();

  Common& common_;
  net::EventLoop& loop_;
  std::map<std::string, Intake*> zones_;
  boost::unordered_flat_map<ConnectionId, Client> clients_;
  std::vector<net::Packet> sifted_;
  net::SerialQueue deliveries_;
  net::Connections connections_;
  /// The latest since the last reload, for those who log in later.
  std::deque<wire::ServerMessage> faults_;
  std::uint64_t last_question_ = 0;
  net::Pace refusals_logged_{20};
  net::Timer round_{loop_, [this] { see_to_those_who_wait(); }};
};

}  // namespace passerby::runtime
