// The real realm of a cluster, with its store. The zones and the gateways are stand-ins, and are not timed.
#include <fmt/core.h>

#include <deque>

#include "base/names.hpp"
#include "bench/meter.hpp"
#include "bench/workloads.hpp"
#include "protocol/client/commands.hpp"
#include "protocol/client/social_commands.hpp"
#include "sim/realm.hpp"
#include "store/sqlite/sqlite_store.hpp"
#include "support/game_folder.hpp"

namespace passerby::bench {
namespace {

namespace command = client::command;
using records::Envelope;

constexpr std::size_t realms_maps = 200;
constexpr std::size_t in_a_party = 5;
constexpr std::size_t in_a_guild = 50;
constexpr std::int64_t realms_rate = 20;

std::string name_of_player(std::size_t index) {
  return fmt::format("player{}", index);
}

class CrowdedRealm {
 public:
  /// Player `index` has the account and the character `index + 1`.
  explicit CrowdedRealm(std::size_t players) : players_(players) {
    for (std::size_t map = 0; map < realms_maps; ++map)
      folder_.map(fmt::format("map{}", map), test::open_ground(2, 2), {});
    folder_.settings(R"({"max_guild": 200})");
    content_ = folder_.load().content;
    store_ = store::open_sqlite(folder_.path("world.db"));
    realm_.emplace(content_, store_->claim(records::address::realm), sim::Gateways::many);
  }

  void gather() {
    for (std::size_t index = 0; index < players_.size(); ++index) {
      log_in(index);
      if (index % 500 == 499) step();
    }
    settle();
    for_groups_of(in_a_party,
                  [](const char* order, const std::string& name) { return command::party(order, name); });
    for (std::size_t leader = 0; leader < players_.size(); leader += in_a_guild)
      request(leader, command::guild("create", fmt::format("guild{}", leader)));
    settle();
    for_groups_of(in_a_guild,
                  [](const char* order, const std::string& name) { return command::guild(order, name); });
    settle();
  }

  /// A twentieth of a second's comings, goings and chat, for each 50,000 who are online.
  void live_a_tick() {
    const auto times = [this](std::size_t per_second, const auto& act) {
      const auto done_by = [&](std::int64_t tick) {
        return per_second * players_.size() * static_cast<std::size_t>(tick) / (50'000 * realms_rate);
      };
      for (std::size_t left = done_by(now_ + 1) - done_by(now_); left > 0; --left)
        act(random_.next() % players_.size());
    };
    for (; !offline_.empty() && offline_.front().second + realms_rate <= now_; offline_.pop_front())
      log_in(offline_.front().first);
    times(100, [this](std::size_t index) { log_out(index); });
    times(1000,
          [this](std::size_t index) { depart(index, fmt::format("map{}", random_.next() % realms_maps)); });
    times(2000, [this](std::size_t index) {
      wire::ClientMessage line =
          command::chat("Meet at the gate, and bring all the potions that you can carry.");
      line.mutable_chat()->set_channel(index % 2 == 0 ? "party" : "guild");
      request(index, line);
    });
    step();
  }

  /// By the realm's thread, with its envelopes' encoding, and by the store's.
  Seconds realm_time{};
  Seconds store_time{};
  Seconds longest_tick{};
  std::size_t admissions = 0;
  std::size_t lines_delivered = 0;
  std::size_t errors = 0;

 private:
  struct Player {
    std::uint64_t connection = 0;
    /// Empty while no zone has them.
    std::string zone;
    std::uint64_t admission = 0;
  };

  template <class Order>
  void for_groups_of(std::size_t size, const Order& order) {
    for (std::size_t index = 0; index < players_.size(); ++index) {
      const std::size_t leader = index - index % size;
      if (index != leader) request(leader, order("invite", name_of_player(index)));
      if (index != leader) request(index, order("accept", name_of_player(leader)));
      if (index % 1000 == 999) step();
    }
  }

  /// About what a character of some months has.
  static records::Character character(std::size_t index, const std::string& zone) {
    records::Character record;
    record.set_id(index + 1);
    record.set_account(index + 1);
    record.set_name(name_of_player(index));
    *record.mutable_place() = sim::to_record({zone, squares::centre_of({0, 0})});
    for (std::uint32_t slot = 0; slot < 30; ++slot) {
      records::Stack& stack = *record.mutable_bag()->add_stacks();
      stack.set_slot(slot);
      stack.set_item("healing_potion");
      stack.set_count(slot + 1);
    }
    return record;
  }

  void describe(std::size_t index, records::LoggedIn& login) const {
    login.set_connection(players_[index].connection);
    login.set_account(index + 1);
    login.set_character(index + 1);
  }

  void log_in(std::size_t index) {
    players_[index].connection = ++connections_;
    Envelope envelope;
    describe(index, *envelope.mutable_logged_in());
    inbox_.push_back(envelope.SerializeAsString());
  }

  void log_out(std::size_t index) {
    if (players_[index].connection == 0) return;
    Envelope envelope;
    envelope.mutable_disconnected()->set_account(index + 1);
    envelope.mutable_disconnected()->set_connection(std::exchange(players_[index].connection, 0));
    inbox_.push_back(envelope.SerializeAsString());
    offline_.emplace_back(index, now_);
    leaving_.push_back(index);
  }

  void depart(std::size_t index, const std::string& to) {
    Player& player = players_[index];
    if (player.zone.empty()) return;
    Envelope envelope;
    envelope.set_from(std::exchange(player.zone, ""));
    envelope.set_sequence(++sent_[envelope.from()]);
    *envelope.mutable_departed()->mutable_character() = character(index, to);
    envelope.mutable_departed()->set_admission(player.admission);
    envelope.mutable_departed()->set_connection(player.connection);
    inbox_.push_back(envelope.SerializeAsString());
  }

  void request(std::size_t index, const wire::ClientMessage& order) {
    Envelope envelope;
    envelope.mutable_request()->set_character(index + 1);
    envelope.mutable_request()->set_command(order.SerializeAsString());
    inbox_.push_back(envelope.SerializeAsString());
  }

  /// Each gateway speaks of all its players once a second.
  void take_attendance() {
    Envelope envelope;
    for (auto index = static_cast<std::size_t>(now_ % realms_rate); index < players_.size();
         index += realms_rate) {
      if (players_[index].connection != 0) describe(index, *envelope.mutable_attendance()->add_logins());
    }
    inbox_.push_back(envelope.SerializeAsString());
  }

  void settle() {
    for (std::int64_t tick = 0; tick < realms_rate; ++tick) step();
  }

  void step() {
    ++now_;
    take_attendance();
    std::erase_if(leaving_, [this](std::size_t index) {
      const bool is_seated = !players_[index].zone.empty();
      if (players_[index].connection == 0) depart(index, "map0");
      return is_seated || players_[index].connection != 0;
    });

    sim::RealmOutput output;
    std::string bytes;
    const Seconds start = cpu_time(getpid());
    for (const std::string& each : std::exchange(inbox_, {})) input_.add_envelopes()->ParseFromString(each);
    input_.set_unix_ms(now_ * 1000 / realms_rate);
    realm_->step(input_, output);
    input_.Clear();
    for (const Envelope& each : output.envelopes) each.SerializeToString(&bytes);
    const Seconds stepped = cpu_time(getpid());
    if (output.commit) {
      if (store_->commit(*output.commit) != store::CommitResult::stored)
        throw std::runtime_error("a commit was not stored");
      for (const Envelope& each : output.commit->envelopes()) each.SerializeToString(&bytes);
      input_.set_stored_commit(output.commit->number());
    }
    for (const records::Query& query : output.queries) *input_.add_answers() = answer_to(query);
    const Seconds end = cpu_time(getpid());
    realm_time += stepped - start;
    store_time += end - stepped;
    longest_tick = std::max(longest_tick, end - start);
    answer(output);
  }

  /// Characters are made up. A guild of fifty always has someone online, and so is never read.
  records::Answer answer_to(const records::Query& query) {
    if (!query.has_character()) return store_->answer(query);
    records::Answer loaded = store::failure_of(query);
    *loaded.mutable_character() =
        character(query.character() - 1, fmt::format("map{}", query.character() % realms_maps));
    return loaded;
  }

  void answer(const sim::RealmOutput& output) {
    for (const Envelope& each : output.envelopes) {
      lines_delivered += static_cast<std::size_t>(each.delivery().connections_size());
      errors += each.has_dismiss() ? 1 : 0;
    }
    if (!output.commit) return;
    std::map<std::string, std::uint64_t> read;
    for (const Envelope& each : output.commit->envelopes()) {
      if (each.sequence() != 0) read[each.to()] = each.sequence();
      if (!each.has_admit()) continue;
      Player& player = players_[each.admit().character().id() - 1];
      player.zone = each.to();
      player.admission = each.sequence();
      ++admissions;
    }
    for (const auto& [zone, sequence] : read) {
      Envelope receipt;
      receipt.set_from(zone);
      receipt.set_receipt(sequence);
      inbox_.push_back(receipt.SerializeAsString());
    }
  }

  test::GameFolder folder_;
  sim::ContentRef content_;
  std::unique_ptr<store::Store> store_;
  std::optional<sim::Realm> realm_;
  sim::RealmInput input_;
  std::vector<std::string> inbox_;
  std::vector<Player> players_;
  std::deque<std::pair<std::size_t, std::int64_t>> offline_;
  std::vector<std::size_t> leaving_;
  std::map<std::string, std::uint64_t> sent_;
  std::uint64_t connections_ = 0;
  std::int64_t now_ = 0;
  Random random_{Seed{1}};
};

}  // namespace

Figures measure_realm(const Trial& trial) {
  CrowdedRealm realm(trial.size);
  realm.gather();
  realm.realm_time = realm.store_time = realm.longest_tick = {};
  realm.admissions = realm.lines_delivered = 0;
  const std::int64_t ticks = realms_rate * trial.duration.count();
  for (std::int64_t tick = 0; tick < ticks; ++tick) realm.live_a_tick();

  const auto per_second = [&](std::size_t count) {
    return std::lround(static_cast<double>(count) / static_cast<double>(trial.duration.count()));
  };
  const auto ms_a_tick = [&](Seconds time) {
    return rounded(1000 * time.count() / static_cast<double>(ticks));
  };
  const std::size_t expected = trial.size * static_cast<std::size_t>(trial.duration.count()) / 50;
  if (realm.errors > 0 || realm.admissions < expected || realm.lines_delivered < 40 * expected)
    throw std::runtime_error("the realm did not do all its work");
  return {{"online", trial.size},
          {"cpu_ms_per_tick", ms_a_tick(realm.realm_time + realm.store_time)},
          {"realm_ms_per_tick", ms_a_tick(realm.realm_time)},
          {"store_ms_per_tick", ms_a_tick(realm.store_time)},
          {"longest_tick_ms", rounded(1000 * realm.longest_tick.count())},
          {"admissions_per_second", per_second(realm.admissions)},
          {"lines_delivered_per_second", per_second(realm.lines_delivered)},
          {"resident_mb", rounded(static_cast<double>(resident_bytes(getpid())) / 1e6)},
          {"ratio", rounded(ms_a_tick(realm.realm_time + realm.store_time) * realms_rate / 1000)}};
}

}  // namespace passerby::bench
