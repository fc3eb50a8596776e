#include <unistd.h>
#include <csignal>
#include <sstream>

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <nlohmann/json.hpp>

#include "net/descriptors.hpp"
#include "runtime/monitoring/status.hpp"
#include "runtime/monitoring/supervisor.hpp"
#include "store/accounts/tickets.hpp"
#include "store/sqlite/database.hpp"
#include "store/sqlite/sqlite_store.hpp"
#include "support/certificate.hpp"
#include "support/crowd.hpp"
#include "support/raw_socket.hpp"
#include "support/server.hpp"
#include "support/stored_characters.hpp"

namespace passerby::test {
namespace {

using testing::HasSubstr;

/// Stands in for systemd.
class NotifySocket : Pinned {
 public:
  NotifySocket() {
    sockaddr_un address{.sun_family = AF_UNIX};
    path().copy(address.sun_path, sizeof address.sun_path - 1);
    EXPECT_EQ(bind(socket_, reinterpret_cast<const sockaddr*>(&address), sizeof address), 0);
  }
  ~NotifySocket() { close(socket_); }

  [[nodiscard]] std::string path() const { return folder_.path("notify"); }

  /// Empty if none waits.
  [[nodiscard]] std::string take() const {
    std::string message(4096, '\0');
    message.resize(std::max<ssize_t>(recv(socket_, message.data(), message.size(), MSG_DONTWAIT), 0));
    return message;
  }

  /// Passes over others.
  [[nodiscard]] std::string next(const std::string& start) const {
    std::string message;
    await(start, [&] { return (message = take()).starts_with(start); });
    return message;
  }

 private:
  TempDir folder_;
  int socket_ = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0);
};

class Service : public testing::Test {
 protected:
  void SetUp() override { write_fairground(folder); }

  Server& start(std::vector<std::string> environment = {}) {
    return server.emplace(folder.path(), folder.path(), std::move(environment));
  }

  static void expect_to_be_heard(RemotePlayer& player) {
    player.send(command::chat("still here"));
    EXPECT_EQ(player.next_chat(), "still here");
  }

  GameFolder folder;
  std::string database = folder.path("world.db");
  std::optional<Server> server;
};

TEST_F(Service, TellsSystemdWhatItIsDoing) {
  const NotifySocket systemd;
  start({"NOTIFY_SOCKET=" + systemd.path(), "WATCHDOG_USEC=400000"});
  EXPECT_EQ(systemd.next("READY=1"), "READY=1\nSTATUS=serving");
  for (int feed = 0; feed < 3; ++feed) EXPECT_EQ(systemd.next("WATCHDOG"), "WATCHDOG=1");

  kill(server->id(), SIGHUP);
  EXPECT_THAT(systemd.next("RELOADING=1"), HasSubstr("\nMONOTONIC_USEC="));
  EXPECT_THAT(systemd.next("READY=1"), HasSubstr("STATUS=reloaded"));
  folder.script("rat", "jump nowhere");
  kill(server->id(), SIGHUP);
  EXPECT_THAT(systemd.next("READY=1"), HasSubstr("STATUS=not reloaded"));

  kill(server->id(), SIGTERM);
  EXPECT_THAT(systemd.next("STOPPING=1"), HasSubstr("saving"));
  EXPECT_EQ(server->wait(), 0);
}

TEST(Watchdog, IsFedOnlyWhileEveryZoneTicks) {
  const NotifySocket systemd;
  setenv("NOTIFY_SOCKET", systemd.path().c_str(), 1);
  setenv("WATCHDOG_USEC", "400", 1);
  const std::vector<int> ticks_of_one_zone{1, 2, 2, 2, 3, 3};
  std::vector<bool> was_fed;
  net::EventLoop loop;
  const runtime::Supervisor supervisor(loop, [&] {
    const std::size_t look = std::min(was_fed.size(), ticks_of_one_zone.size() - 1);
    was_fed.push_back(!systemd.take().empty());
    if (was_fed.size() > ticks_of_one_zone.size()) loop.stop();
    const auto at = [](std::int64_t second) { return net::Clock::time_point(std::chrono::seconds(second)); };
    const runtime::ServerStatus status{
        .zones = {{.last_tick = at(100 + std::ssize(was_fed))}, {.last_tick = at(ticks_of_one_zone[look])}},
        .realms_last_tick = at(100 + std::ssize(was_fed))};
    return status.oldest_tick();
  });
  loop.run();
  unsetenv("NOTIFY_SOCKET");
  unsetenv("WATCHDOG_USEC");
  EXPECT_THAT(was_fed, testing::ElementsAre(false, true, true, false, false, true, false));
}

TEST_F(Service, ItsMetricsPassPromtool) {
  RemotePlayer ann(start().port());
  ann.sign_up("Ann");
  await("Ann to be counted", [&] {
    return server->http_body("/metrics").find("passerby_zone_players{zone=\"east\"} 1\n") !=
           std::string::npos;
  });
  folder.write("metrics", server->http_body("/metrics"));
  const Result checked = run_program({"sh", "-c", "promtool check metrics <\"$0\"", folder.path("metrics")});
  EXPECT_EQ(checked.status, 0) << checked.out << checked.err;
  EXPECT_THAT(read_file(folder.path("metrics")), HasSubstr("passerby_logins_total 1\n"));
}

TEST_F(Service, ThePlayersPortHasNoFiguresUnlessItIsAskedTo) {
  EXPECT_THAT(start().http("GET /metrics HTTP/1.1"), HasSubstr(" 404 "));
  EXPECT_THAT(server->http("GET /healthz HTTP/1.1"),
              testing::AllOf(HasSubstr(" 200 "), testing::EndsWith("\r\n{\"status\":\"ok\"}\n")));
  EXPECT_EQ(server->figure("east", "players"), 0);

  server.reset();
  EXPECT_THAT(start({"PASSERBY_PUBLIC_METRICS=true"}).http("GET /metrics HTTP/1.1"), HasSubstr(" 200 "));
  EXPECT_THAT(server->http("GET /healthz HTTP/1.1"), HasSubstr("east"));
}

TEST_F(Service, IsNotReadyWhileItCannotSave) {
  RemotePlayer ann(start().port());
  ann.sign_up("Ann");
  EXPECT_THAT(server->http("GET /readyz HTTP/1.1"), HasSubstr(" 200 "));
  EXPECT_EQ(server->ctl({"ready"}).status, 0);

  store::sqlite::Database locker(database);
  locker.execute("BEGIN IMMEDIATE");
  ann.talk_to("Minter");
  await("it to say so",
        [&] { return server->http("GET /readyz HTTP/1.1").find(" 503 ") != std::string::npos; });
  EXPECT_EQ(server->ctl({"ready"}).err, "error: the server is degraded\n");
  EXPECT_THAT(server->ctl({"give", "Ann", "gold"}).err, HasSubstr("until saving works again"));
  EXPECT_THAT(server->http("GET /healthz HTTP/1.1"), HasSubstr(" 200 "));
}

TEST_F(Service, EveryLineOfAJsonLogIsJson) {
  folder.script("minter", R"(.var n; print "a \"b\"\nc {{"; div n, 0; return; print "never")");
  start({"PASSERBY_LOG_FORMAT=json"}).await_log(R"("fault":true)");
  ASSERT_EQ(server->stop(SIGTERM), 0);
  std::set<std::string> printed;
  std::istringstream lines(server->err());
  for (std::string line; std::getline(lines, line);) {
    const auto entry = nlohmann::json::parse(line);
    EXPECT_TRUE(entry.contains("time") && entry.contains("level")) << line;
    if (entry.contains("zone")) printed.insert(entry.at("message").get<std::string>());
  }
  EXPECT_THAT(printed, testing::ElementsAre(testing::StartsWith("a \"b\"")));
}

TEST_F(Service, OfAThousandLoginsAtOnceEachGetsInOrIsToldToRetry) {
  constexpr std::size_t burst = 1000;
  net::allow_most_descriptors();
  // Scattered, since it is the door that is tested, and not a crowd.
  folder.map("east", open_ground(200, 200), {{"start", "start", {0, 0}}});
  folder.script("player", ".var a; .var b; random a, 0, 199; random b, 0, 199; teleport self, a, b");
  RemotePlayer ann(
      start({"PASSERBY_MAX_CONNECTIONS=800", "PASSERBY_MAX_PLAYERS=1000", "PASSERBY_VIEW_RADIUS=1"}).port());
  ann.sign_up("Ann");

  std::deque<RawSocket> callers;
  while (callers.size() < burst) callers.emplace_back(server->port());
  const auto expiry =
      std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now()) + std::chrono::hours(1);
  for (std::size_t index = 0; index < burst; ++index) {
    const std::string name = "caller" + std::to_string(index);
    const nlohmann::json by_password{{"register", {{"name", name}, {"password", "open sesame"}}}};
    const nlohmann::json by_ticket{
        {"login", {{"ticket", store::sign_ticket({name, name, expiry}, ticket_secret)}}}};
    callers[index].send((index % 20 == 0 ? by_password : by_ticket).dump() + '\n');
  }
  std::size_t welcomed = 0;
  for (std::size_t index = 0; index < burst; ++index) {
    std::string answer = callers[index].line_with("{");
    if (answer.starts_with(R"({"session")")) answer = callers[index].line_with("{");
    welcomed += answer.starts_with(R"({"welcome")") ? 1 : 0;
    EXPECT_THAT(answer, testing::AnyOf(testing::StartsWith(R"({"welcome")"), HasSubstr(R"("code":"busy")")));
    if (index % 100 == 0) expect_to_be_heard(ann);
  }
  EXPECT_GE(welcomed, 512);
  EXPECT_LT(welcomed, 800);
}

TEST_F(Service, SigtermUnderLoadSavesEveryone) {
  Crowd crowd(database, 100);
  crowd.enter(start().port());
  // One who has only walked, which nothing but the stop would store so soon.
  RemotePlayer walker(server->port());
  walker.sign_up("Walker");
  await("a busy world", [&] {
    crowd.take_turns();
    return crowd.arrivals > 150;
  });
  ASSERT_EQ(server->ctl({"teleport", "Walker", "vault", "start"}).status, 0);
  walker.until("the vault", [&] { return walker.view.welcome().zone() == "vault"; });
  walker.send(command::respawn());
  walker.send(command::move(1, 0));
  walker.see_standing("Walker", {1, 0});

  crowd.take_turns();
  EXPECT_EQ(server->stop(SIGTERM), 0) << server->err();
  crowd.see_out();
  const auto store = store::open_sqlite(database);
  EXPECT_THAT(broken_promises(*store, crowd.traders()), testing::IsEmpty());
  EXPECT_EQ(store->load(ensure_character(*store, "Walker").character).place().x(), 1500);
}

TEST_F(Service, OneAddressCannotTakeEveryConnection) {
  start({"PASSERBY_MAX_CONNECTIONS_PER_ADDRESS=2", "PASSERBY_UNLIMITED_ADDRESSES="});
  RemotePlayer ann(server->port());
  ann.sign_up("Ann");
  std::optional<RemotePlayer> bob(server->port());
  bob->sign_up("Bob");
  RemotePlayer third(server->port());
  third.send(command::ping(1));
  EXPECT_THAT(third.next(Message::kError).error().message(), HasSubstr("from your address"));

  ann.see("Bob");
  bob.reset();
  ann.until("Bob to leave", [&] { return !ann.view.find("Bob"); });
  RemotePlayer(server->port()).log_in("Bob");
}

TEST_F(Service, DoesNotStartWhereSecretsWouldCrossANetworkInTheClear) {
  // No host has this address, so a server that gets past the check can only fail to listen.
  const auto complaint = [&](std::vector<std::string> environment) {
    Process serving({built_program("passerby"), "serve", folder.path(), "--data", folder.path("data"),
                     "--port", "0", "--http-port", "0"},
                    std::move(environment));
    EXPECT_EQ(serving.wait(), 1);
    return serving.err();
  };
  write_certificate(folder, "IP:192.0.2.1");
  for (const std::string bind : {"PASSERBY_BIND=192.0.2.1", "PASSERBY_ADMIN_BIND=192.0.2.1"}) {
    EXPECT_THAT(complaint({bind}),
                testing::AllOf(HasSubstr("in the clear"), HasSubstr("tls_certificate"),
                               HasSubstr("trusted_proxies"), HasSubstr("private_network")));
    EXPECT_THAT(complaint({bind, "PASSERBY_PRIVATE_NETWORK=true"}), HasSubstr("cannot listen"));
    EXPECT_THAT(complaint({bind, "PASSERBY_TRUSTED_PROXIES=192.0.2.0/24"}), HasSubstr("cannot listen"));
    EXPECT_THAT(complaint({bind, "PASSERBY_TLS_CERTIFICATE=" + folder.path("certificate.pem"),
                           "PASSERBY_TLS_KEY=" + folder.path("key.pem")}),
                HasSubstr("cannot listen"));
  }
}

TEST_F(Service, SurvivesRunningOutOfFileDescriptors) {
  RemotePlayer ann(start().port());
  ann.sign_up("Ann");
  rlimit limit{};
  ASSERT_EQ(prlimit(server->id(), RLIMIT_NOFILE, nullptr, &limit), 0);
  const auto allow = [&](rlim_t descriptors) {
    limit.rlim_cur = descriptors;
    ASSERT_EQ(prlimit(server->id(), RLIMIT_NOFILE, &limit, nullptr), 0);
  };

  allow(128);
  std::deque<RawSocket> horde;
  while (horde.size() < 200) horde.emplace_back(server->port());
  EXPECT_EQ(horde.back().read_to_end(), "");
  EXPECT_EQ(server->ctl({"give", "Ann", "gold"}).status, 0);
  EXPECT_EQ(server->ctl({"reload"}).status, 0);

  // Now there is not even one with which to accept. UBSan itself cannot do without, since it opens pipes.
#ifndef __SANITIZE_ADDRESS__
  allow(32);
#else
  allow(limit.rlim_max);
#endif
  RemotePlayer patient(server->port());
  patient.send(command::sign_up("Bob", "open sesame"));
  expect_to_be_heard(ann);
  allow(limit.rlim_max);
  patient.next(Message::kWelcome);
  EXPECT_EQ(server->stop(SIGTERM), 0) << server->err();
}

}  // namespace

}  // namespace passerby::test
