#pragma once

#include <deque>
#include <map>
#include <string>
#include <vector>

#include "protocol/messages.hpp"
#include "sim/realm.hpp"
#include "sim/zone.hpp"
#include "store/store.hpp"
#include "support/game_folder.hpp"
#include "support/player.hpp"
#include "support/twin.hpp"

namespace passerby::test {

class LocalWorld;

class LocalPlayer : public Player {
 public:
  LocalPlayer(LocalWorld& world, ConnectionId connection, AccountId account)
      : world_(world), connection_(connection), account_(account) {}

  void send(const wire::ClientMessage& message) override;
  void until(const std::string& what, const std::function<bool()>& condition) override;
  void disconnect();
  /// What a connection reports when it has sent all that it was given.
  void catch_up();

  bool is_muted = false;
  /// Of all that they were ever sent.
  std::size_t bytes_received = 0;

  [[nodiscard]] bool is_connected() const { return connected_; }
  /// The zone that the commands go to; empty before the first and after the last.
  [[nodiscard]] const std::string& zone() const { return zone_; }

 private:
  friend class LocalWorld;

  void hear(std::string_view frames);

  LocalWorld& world_;
  ConnectionId connection_;
  AccountId account_;
  std::string zone_;
  bool connected_ = true;
  wire::ServerDecoder decoder_{wire::Form::binary};
};

/// The real realm, zones and store on a virtual clock, with stand-ins for the gateway and the bus.
class LocalWorld {
 public:
  /// What goes wrong between the parts. The gateway is spared: it shares the realm's process.
  struct Weather {
    int percent_dropped = 0;
    int percent_repeated = 0;
    /// In ticks.
    int longest_delay = 0;
    int percent_of_ticks_store_stalls = 0;
    /// A planted bug: a commit's first character is stored in a transaction of its own.
    bool splits_commits = false;
  };

  explicit LocalWorld(const GameFolder& folder, Seed seed = Seed{1});
  LocalWorld(std::shared_ptr<const content::Game> game, Seed seed);

  /// Starts a login, to a new account if the name is new.
  LocalPlayer& connect(const std::string& name);
  /// Logs in, and waits for the welcome.
  LocalPlayer& join(const std::string& name);

  /// As an operator's.
  void order(const records::Order& order) { *realm_input_.add_envelopes()->mutable_order() = order; }
  void step(std::int64_t ticks = 1);
  void until(const std::string& what, const std::function<bool()>& condition);

  /// Loads the folder again, for the next tick. It must have the same maps.
  void reload(const GameFolder& folder);

  /// The same for one zone alone, as in a cluster whose nodes differ.
  void reload_zone(const std::string& name, const GameFolder& folder) {
    zones_.at(name).reload(folder.load().content);
  }
  /// All that is not stored is lost, and everyone is disconnected. Envelopes on their way still arrive.
  void crash();
  /// The same, but it starts again with other content.
  void crash_into(const GameFolder& folder);
  /// One zone starts anew, while its old commits may still reach the store.
  void crash_zone(const std::string& name);
  /// As to another node, which nobody is connected to. Answers of services do not follow it.
  void move_zone(const std::string& name);

  [[nodiscard]] const sim::Content& content() const { return *game_->content; }
  [[nodiscard]] sim::ContentRef shared_content() const { return game_->content; }
  [[nodiscard]] const sim::Zone& zone(const std::string& name) const { return zones_.at(name).zone; }
  /// Those of the maps, and then the rooms.
  [[nodiscard]] std::vector<std::string> zone_names() const;
  /// In any zone. Throws if there is none.
  [[nodiscard]] sim::ObjectReport object(const std::string& name) const;
  [[nodiscard]] bool has_logged(std::string_view part) const;
  [[nodiscard]] store::Store& store() const { return *store_; }
  [[nodiscard]] records::Character stored(const std::string& name) const;

  Weather weather;
  /// It moves on with the ticks, from a Monday's midnight.
  WallTime clock = std::chrono::sys_days(std::chrono::January / 1 / 2024);
  /// If so, a zone gets no ticks while it says that it needs none, as in the daemon.
  bool lets_zones_sleep = false;
  /// At those, a zone gets a new `Twin`.
  int percent_of_ticks_checkpointed = Twin::usual_percent();
  /// How many each zone has had.
  std::map<std::string, int> ticks_taken;
  /// While it is set, commits wait.
  bool store_is_stalled = false;
  std::vector<std::string> log;
  /// How many each owner has cut.
  std::map<std::string, int> commits;
  /// Those of operators' orders.
  std::vector<records::OrderOutcome> outcomes;
  /// In place of every service. Without it, requests fail.
  std::function<records::Answer::Http(const records::HttpCall&)> service;
  /// Told of each zone's every tick, just after it.
  std::function<void(const std::string& zone, const sim::TickInput&)> on_tick;
  /// Called before each smallest step: a tick of one part, a transaction, its announcement, a delivery.
  /// It may crash things.
  std::function<void()> on_moment;

 private:
  friend class LocalPlayer;

  struct Hosted {
    Hosted(const sim::ContentRef& game, const std::string& name, Seed seed, const records::Recovery& stored)
        : content(game),
          pool(content->rules.zone_pages()),
          zone(stored.has_handover() ? sim::Zone(content, pool, stored.handover().zone().checkpoint())
                                     : sim::Zone(content, name, pool, seed, stored)),
          twin(seed),
          epoch(stored.epoch()) {}

    void reload(const sim::ContentRef& game) {
      zone.reload(content = game);
      twin.reload(game);
    }

    sim::ContentRef content;

    memory::Pool pool;

    sim::Zone zone;
    Twin twin;
    std::uint64_t epoch;
    sim::TickInput input;
    Ticks may_sleep;
    Ticks slept;
  };

  struct Job {
    records::Commit commit;
    /// What to acknowledge, or 0 for the first half of a split commit.
    std::uint64_t number = 0;
    bool is_stored = false;
    /// In place of a commit's contents: what its owner asks.
    std::vector<records::Query> queries;
  };

  void start();
  void moment() const;
  bool chance(int percent) { return percent > 0 && random_.between(1, 100) <= percent; }
  void step_realm();
  void step_zone(const std::string& name);
  void submit(const std::optional<records::Commit>& commit);
  void ask(std::uint64_t epoch, std::vector<records::Query> queries);
  void answer(const Job& job);
  void work_on_first_job();
  void publish(const records::Envelope& envelope);
  void deliver(const records::Envelope& envelope);
  LocalPlayer* player_on(std::uint64_t connection);

  std::shared_ptr<const content::Game> game_;
  Seed seed_;
  Random random_;
  std::int64_t now_ = 0;
  std::unique_ptr<store::Store> store_;
  std::size_t rooms_ = 0;
  std::unique_ptr<sim::Realm> realm_;
  std::uint64_t realms_epoch_ = 0;
  sim::RealmInput realm_input_;
  std::map<std::string, Hosted> zones_;
  std::deque<Job> jobs_;
  /// By the tick that each arrives in.
  std::multimap<std::int64_t, records::Envelope> in_flight_;
  std::deque<LocalPlayer> players_;
};

}  // namespace passerby::test
