#include <nlohmann/json.hpp>

#include "cluster/three_nodes.hpp"
#include "store/postgres/postgres_store.hpp"

namespace passerby::test {

namespace {

/// Two traders are connected to each node. All the while they trade, drop, mail, cross portals and enter
/// instances, and check their views.
class ClusterFaults : public ThreeNodes {
 protected:
  void SetUp() override {
    ThreeNodes::SetUp();
    store_ = store::open_postgres({cluster.postgres.url()});
    for (const char* node : {"a", "b", "c", "a", "b", "c"}) {
      traders_.emplace_back(*store_, "trader" + std::to_string(traders_.size()));
      clients_.push_back({node});
      connect(clients_.size() - 1);
    }
    expect_business_as_usual();
  }

  void play_until(const std::string& what, const std::function<bool()>& condition) {
    await(what, [&] {
      for (std::size_t index = 0; index < clients_.size(); ++index) take_turn(index);
      return condition();
    });
  }

  void play_until_logged(const std::string& part) {
    play_until("a log to say " + part, [&] {
      return std::ranges::any_of(cluster.nodes, [&](const auto& node) {
        return node.second->err().find(part) != std::string::npos;
      });
    });
  }

  void expect_business_as_usual() {
    const std::size_t trades = lines_caused_by(*store_, "trade");
    for (Client& client : clients_) {
      client.zones.clear();
      client.views = 0;
    }
    const auto is_about = [](const Client& client) {
      return client.zones.contains("east") && client.zones.contains("west") && client.views > 0;
    };
    play_until("everyone to be in both zones", [&] { return std::ranges::all_of(clients_, is_about); });
    std::size_t turns = 0;
    play_until("a trade", [&] { return ++turns % 50 == 0 && lines_caused_by(*store_, "trade") > trades; });
  }

  /// Only those of a node that is gone have had to connect again.
  void expect_a_full_recovery(const std::string& lost_node = "") {
    expect_business_as_usual();
    for (const Client& client : clients_)
      EXPECT_EQ(client.connections, client.first_node == lost_node ? 2 : 1)
          << "on " << client.first_node << ", after " << client.last_error;
    expect_one_owner_each();
    for (auto& [name, node] : cluster.nodes) {
      if (name != lost_node) {
        EXPECT_EQ(node->stop(SIGTERM), 0) << name;
      }
    }
    EXPECT_THAT(broken_promises(*store_, traders_), testing::IsEmpty());
  }

  /// Once all stand still, since the nodes are not asked at one moment.
  void expect_one_owner_each() {
    std::vector<std::string> everyone;
    for (const Trader& trader : traders_) everyone.push_back(trader.name());
    await("each character to be in one zone", [&] {
      const auto answer = nlohmann::json::parse(cluster[living_node()].ctl({"--json", "who"}).out);
      std::vector<std::string> listed;
      for (const nlohmann::json& row : answer.value("players", nlohmann::json::array())) {
        if (!row.at("zone").is_null()) listed.push_back(row.at("name"));
      }
      return listed == everyone;
    });
  }

 private:
  struct Client {
    std::string first_node;
    std::unique_ptr<RemotePlayer> player;
    int connections = 0;
    std::set<std::string> zones;
    int views = 0;
    std::string last_error;
  };

  std::string living_node() {
    return std::ranges::find_if(cluster.nodes, [](const auto& node) { return !node.second->has_ended(); })
        ->first;
  }

  void connect(std::size_t index) {
    Client& client = clients_[index];
    client.player = std::make_unique<RemotePlayer>(
        cluster[client.connections++ == 0 ? client.first_node : living_node()].port());
    client.player->log_in_by_ticket(traders_[index].name());
  }

  void take_turn(std::size_t index) {
    Client& client = clients_[index];
    RemotePlayer& player = *client.player;
    player.poll();
    for (const Message& message : player.unread) {
      if (message.has_welcome()) client.zones.insert(message.welcome().zone());
      if (message.has_error() && client.connections == 1) client.last_error = message.error().code();
      client.views += message.has_view() ? 1 : 0;
    }
    traders_[index].listen(player);
    EXPECT_EQ(std::exchange(player.wrong_views, 0), 0);
    if (player.is_closed()) return connect(index);
    if (player.view.size() == 0 || random_.between(0, 4) != 0) return;
    random_.between(0, 9) == 0 ? player.send(command::look()) : traders_[index].act(player, random_);
  }

  std::unique_ptr<store::Store> store_;
  std::vector<Trader> traders_;
  std::vector<Client> clients_;
  Random random_{Seed{1}};
};

TEST_F(ClusterFaults, AZonesNodeIsKilled) {
  cluster["b"].stop(SIGKILL);
  play_until_logged("b has fallen silent");
  expect_a_full_recovery("b");
}

TEST_F(ClusterFaults, TheRealmsNodeIsKilled) {
  cluster["a"].stop(SIGKILL);
  play_until_logged("a has fallen silent");
  expect_a_full_recovery("a");
}

TEST_F(ClusterFaults, ANodeWithAZoneAndTheRealmStandsStillPastItsLeaseAndGoesOn) {
  cluster.place("realm", "b");
  for (const char* zone : {"realm", "east"}) ASSERT_EQ(cluster["b"].ctl({"place", zone}).status, 0);
  expect_business_as_usual();
  kill(cluster["b"].id(), SIGSTOP);
  play_until("others to take over", [&] {
    return std::ranges::all_of(std::array{"east", "realm"}, [&](const char* zone) {
      return cluster.holder_of(zone, "a") == "a" || cluster.holder_of(zone, "a") == "c";
    });
  });
  kill(cluster["b"].id(), SIGCONT);
  play_until_logged("lost the lease of east");
  expect_a_full_recovery();
}

TEST_F(ClusterFaults, NatsIsRestarted) {
  cluster.nats.crash();
  play_until_logged("NATS is out of reach");
  cluster.nats.start();
  play_until("a gap to be noticed", [&] {
    return cluster["a"].http_body("/metrics").find("\npasserby_cluster_gaps_total 0") == std::string::npos;
  });
  expect_a_full_recovery();
}

TEST_F(ClusterFaults, PostgresIsRestartedAfterLongerThanALease) {
  cluster.postgres.crash();
  const std::int64_t tick = cluster["b"].figure("east", "tick");
  play_until("four seconds of the world", [&] { return cluster["b"].figure("east", "tick") > tick + 80; });
  EXPECT_THAT(cluster["c"].http("GET /readyz HTTP/1.1"), testing::HasSubstr("503"));
  cluster.postgres.start();
  expect_a_full_recovery();
  for (auto& [name, node] : cluster.nodes)
    EXPECT_THAT(node->err(), testing::Not(testing::HasSubstr("fallen silent")));
}

TEST_F(ClusterFaults, ANodeWithAZoneAndTheRealmIsDrained) {
  cluster.place("realm", "b");
  EXPECT_THAT(cluster["c"].ctl({"drain", "b"}).out, testing::HasSubstr("b hands over"));
  play_until("it to stop", [&] { return cluster["b"].has_ended(); });
  EXPECT_EQ(cluster["b"].wait(), 0);
  expect_a_full_recovery("b");
  EXPECT_THAT(cluster["a"].err() + cluster["c"].err(), testing::Not(testing::HasSubstr("fallen silent")));
}

}  // namespace

}  // namespace passerby::test
