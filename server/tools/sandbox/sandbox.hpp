#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "content/game.hpp"
#include "protocol/messages.hpp"
#include "runtime/inspection/onlooker.hpp"
#include "sim/realm.hpp"
#include "sim/zone.hpp"
#include "store/store.hpp"

namespace passerby::tools {

/// The real realm and zones on a virtual clock, with no sockets, and a store in memory that is done at once.
class Sandbox : Pinned {
 public:
  enum class Maps : bool { all, start_only };

  /// The clock starts at the midnight that begins Monday, 1 January 2024. Every zone gets the same seed.
  Sandbox(const content::Game& game, Seed seed, Maps maps = Maps::all);
  Sandbox(const content::Game& game, Seed seed, Maps maps, std::unique_ptr<store::Store> store);

  void step();

  /// Stops as the daemon does, and starts again from the store. Everyone is disconnected.
  void restart();
  void show_to(runtime::Onlooker& onlooker) { onlooker_ = &onlooker; }

  /// The character is made the first time: in the same account as another connection's, or else in one of its
  /// own.
  ConnectionId log_in(const std::string& name, std::optional<ConnectionId> beside = std::nullopt);
  void log_out(ConnectionId connection);
  /// Of the gateway's own commands, it knows `create_character`.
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

  [[nodiscard]] WallTime clock() const { return clock_set_to_ + rate_.duration_of(since_clock_was_set_); }
  [[nodiscard]] store::Store& store() const { return *store_; }
  /// Its outcome is given to `on_outcome`.
  void order(records::Order order);

  std::function<void(const records::OrderOutcome&)> on_outcome;
  /// In place of every service. With nothing, the request fails.
  std::function<std::optional<records::Answer::Http>(const records::HttpCall&)> on_request;
  std::function<void(const sim::LogLine&)> on_line;
  std::function<void(ConnectionId, const wire::ServerMessage&)> on_message;

 private:
  struct Hosted {
    Hosted(const sim::ContentRef& content, const std::string& name, Seed seed,
           const records::Recovery& stored)
        : pool(content->rules.zone_pages()), zone(content, name, pool, seed, stored) {}

    memory::Pool pool;

    sim::Zone zone;
    sim::TickInput input;
    sim::TickInput taken;
    sim::TickOutput output;
  };

  struct Session {
    AccountId account{};
    Hosted* seat = nullptr;
    wire::ServerDecoder decoder{wire::Form::binary};
  };

  void start();
  void open(const std::string& name);
  void hear(ConnectionId connection, std::string_view frames);
  void step_realm();
  void step_zone(Hosted& hosted);
  template <class Output, class Input>
  void carry_out(const Output& output, Input& senders_input);
  void deliver(const records::Envelope& envelope);
  void act_on(const records::Ruling& ruling);

  sim::ContentRef content_;
  Seed seed_;
  Maps maps_;
  runtime::Onlooker* onlooker_ = nullptr;
  TickRate rate_;
  TimeZone time_zone_;
  WallTime clock_set_to_;
  Ticks since_clock_was_set_;
  std::unique_ptr<store::Store> store_;
  std::optional<sim::Realm> realm_;
  WallTime realms_last_step_;
  std::size_t rooms_ = 0;
  sim::RealmInput realm_input_;
  /// By address.
  std::map<std::string, Hosted> zones_;

  std::map<ConnectionId, Session> sessions_;
};

}  // namespace passerby::tools
