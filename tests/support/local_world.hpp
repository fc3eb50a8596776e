#pragma once

#include <deque>
#include <map>
#include <string>
#include <vector>

#include "protocol/messages.hpp"
#include "sim/realm/realm.hpp"
#include "sim/zone.hpp"
#include "support/game_folder.hpp"
#include "support/player.hpp"

namespace passerby::test {

class LocalWorld;

class LocalPlayer : public Player {
 public:
  LocalPlayer(LocalWorld& world, ConnectionId connection, AccountId account)
      : world_(world), connection_(connection), account_(account) {}

  void send(const wire::ClientMessage& message) override;
  void until(const std::string& what, const std::function<bool()>& condition) override;
  void disconnect();

  /// The zone that the commands go to; empty before the first and after the last.
  [[nodiscard]] const std::string& zone() const { return zone_; }

 private:
  friend class LocalWorld;

  LocalWorld& world_;
  ConnectionId connection_;
  AccountId account_;
  std::string zone_;
  bool connected_ = true;
  wire::ServerDecoder decoder_{wire::Form::binary};
};

/// The real realm and zones on a virtual clock, with stand-ins for the gateway and the store.
class LocalWorld {
 public:
  explicit LocalWorld(const GameFolder& folder, Seed seed = Seed{1});

  /// Starts a login, to a new account if the name is new.
  LocalPlayer& connect(const std::string& name);
  /// Logs in, and waits for the welcome.
  LocalPlayer& join(const std::string& name);

  void step(std::int64_t ticks = 1);
  void until(const std::string& what, const std::function<bool()>& condition);

  [[nodiscard]] const sim::Content& content() const { return game_.content; }
  [[nodiscard]] const sim::Zone& zone(const std::string& name) const { return zones_.at(name).zone; }
  /// In any zone. Throws if there is none.
  [[nodiscard]] sim::ObjectReport object(const std::string& name) const;
  [[nodiscard]] bool has_logged(std::string_view part) const;

  /// While it is set, commits wait.
  bool store_is_stalled = false;
  /// By name.
  std::map<std::string, records::Character> stored;
  std::vector<std::string> log;
  /// Told of each zone's every tick, just after it.
  std::function<void(const std::string& zone, const sim::TickInput&)> on_tick;

 private:
  friend class LocalPlayer;

  struct Hosted {
    Hosted(const sim::Content& content, const std::string& name, memory::Pool& pool, Seed seed)
        : zone(content, name, pool, seed) {}

    sim::Zone zone;
    sim::TickInput input;
  };

  void step_realm();
  void step_zone(const std::string& name, Hosted& hosted);
  void store_commits();
  void deliver(const records::Envelope& envelope);
  LocalPlayer* player_on(std::uint64_t connection);

  content::Game game_;
  memory::Pool pool_;
  sim::Realm realm_;
  sim::RealmInput realm_input_;
  std::map<std::string, Hosted> zones_;
  std::deque<records::Commit> commits_;
  std::deque<LocalPlayer> players_;
};

}  // namespace passerby::test
