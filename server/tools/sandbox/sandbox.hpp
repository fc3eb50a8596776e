#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "content/game.hpp"
#include "protocol/messages.hpp"
#include "sim/realm/realm.hpp"
#include "sim/zone.hpp"

namespace passerby::tools {

/// The real realm and zones on a virtual clock, with no sockets, and a store that is done at once and
/// keeps only characters.
class Sandbox : Pinned {
 public:
  enum class Maps : bool { all, start_only };

  /// The clock starts at the midnight that begins Monday, 1 January 2024. Every zone gets the same seed.
  Sandbox(const content::Game& game, Seed seed, Maps maps = Maps::all);

  void step();

  /// The character is made the first time.
  ConnectionId log_in(const std::string& name);
  void log_out(ConnectionId connection);
  void send(ConnectionId connection, const wire::ClientMessage& command);

  [[nodiscard]] sim::Zone& zone(const std::string& name) {
    return zones_.at(records::address::zone(name)).zone;
  }
  /// The last that welcomed the connection. Null before the first.
  [[nodiscard]] sim::Zone* zone_of(ConnectionId connection);
  [[nodiscard]] const sim::TickOutput& last_output(const std::string& name) const {
    return zones_.at(records::address::zone(name)).output;
  }

  void set_clock(std::chrono::local_seconds time);

  std::function<void(const sim::LogLine&)> on_line;
  std::function<void(ConnectionId, const wire::ServerMessage&)> on_message;

 private:
  struct Hosted {
    Hosted(const sim::ContentRef& content, const std::string& name, memory::Pool& pool, Seed seed)
        : zone(content, name, pool, seed, {}) {}

    sim::Zone zone;
    sim::TickInput input;
    sim::TickInput taken;
    sim::TickOutput output;
  };

  struct Session {
    std::uint64_t character = 0;
    Hosted* seat = nullptr;
    wire::ServerDecoder decoder{wire::Form::binary};
  };

  void step_realm();
  void step_zone(Hosted& hosted);
  template <class Output, class Input>
  void carry_out(const Output& output, Input& senders_input);
  void deliver(const records::Envelope& envelope);

  TickRate rate_;
  TimeZone time_zone_;
  WallTime clock_set_to_;
  Ticks since_clock_was_set_;
  memory::Pool pool_;
  sim::Realm realm_;
  sim::RealmInput realm_input_;
  /// By address.
  std::map<std::string, Hosted> zones_;
  /// By id, which is also their account's.
  std::map<std::uint64_t, records::Character> characters_;
  std::map<ConnectionId, Session> sessions_;
};

}  // namespace passerby::tools
