#include <gmock/gmock.h>

#include <csignal>
#include <fstream>

#include "support/game_folder.hpp"
#include "support/raw_socket.hpp"
#include "support/remote_player.hpp"
#include "support/server.hpp"

namespace passerby::test {
namespace {

using testing::HasSubstr;

/// The sample game, with quicker feet to keep the tests short.
class SampleGame : public testing::Test {
 protected:
  void start() {
    server = std::make_unique<Server>(
        source_dir(), data.path(),
        std::vector<std::string>{"PASSERBY_WALK_SPEED=16",
                                 std::string("PASSERBY_TICKET_SECRET=") + ticket_secret});
  }

  void SetUp() override { start(); }
  void TearDown() override { EXPECT_EQ(server->stop(SIGTERM), 0) << server->err(); }

  TempDir data;
  std::unique_ptr<Server> server;
};

/// The town's wall stands in column 15, from row 2 to row 13.
void expect_seen_walking_round_the_wall(Player& watcher, const std::string& name, Tile goal) {
  const std::uint32_t id = watcher.see(name).id();
  watcher.see_standing(name, goal);
  int turns = 0;
  std::optional<wire::Entity> last;
  for (const Message& message : watcher.unread) {
    for (const wire::Entity& update : message.snapshot().update()) {
      if (update.id() != id) continue;
      if (last && last->x() < 15.5 && update.x() >= 15.5) {
        EXPECT_TRUE(last->y() < 2 && update.y() < 2) << last->y();
        ++turns;
      }
      last = update;
    }
  }
  EXPECT_EQ(turns, 1);
}

TEST_F(SampleGame, AJsonAndABinaryClientPlayTogether) {
  RemotePlayer ann(server->port(), wire::Form::json);
  RemotePlayer bob(server->port(), wire::Form::binary);
  const std::vector<std::pair<RemotePlayer*, std::string>> both{{&ann, "Ann"}, {&bob, "鲍勃"}};
  for (const auto& [player, name] : both) {
    const wire::Welcome welcome = player->sign_up(name);
    EXPECT_EQ(std::tuple(welcome.zone(), welcome.x(), welcome.y(), welcome.rate()),
              std::tuple("town", 3.5, 4.5, 20));
  }
  EXPECT_EQ(ann.see("鲍勃").kind(), "player");

  for (const auto& [player, name] : both) {
    player->send(command::chat("hello from " + name));
    EXPECT_EQ(ann.next_chat(), "hello from " + name);
    EXPECT_EQ(bob.next_chat(), "hello from " + name);
  }

  for (const auto& [player, name] : both) {
    player->talk_to("Bran");
    const wire::Dialogue menu = player->next_page();
    EXPECT_THAT(menu.text(), HasSubstr("Welcome, " + name));
    player->send(command::answer(menu.prompt(), 0));
    player->send(command::answer(player->next_page().prompt()));
    player->send(command::answer(player->next_page().prompt(), 5));
    player->next(Message::kFarewell);
  }

  ann.send(command::move(17, 5));
  expect_seen_walking_round_the_wall(bob, "Ann", {17, 5});
  bob.send(command::move(17, 6));
  expect_seen_walking_round_the_wall(ann, "鲍勃", {17, 6});

  ann.send(command::move(31, 10));
  EXPECT_EQ(ann.next(Message::kWelcome).welcome().zone(), "wilds");
  bob.until("Ann to vanish", [&] { return !bob.view.find("Ann"); });
  bob.send(command::move(31, 10));
  EXPECT_EQ(bob.next(Message::kWelcome).welcome().zone(), "wilds");
  ann.see_standing("鲍勃", {1, 7});
  bob.see_standing("Ann", {1, 7});
  EXPECT_EQ(bob.see("Hermit").kind(), "npc");
}

TEST_F(SampleGame, TheReadmesLinesStartAConversation) {
  const std::string readme = read_file(source_dir() / "README.md");
  RawSocket terminal(server->port());
  for (const char* start : {"\n{\"register\"", "\n{\"talk\"", "\n{\"answer\""}) {
    const std::size_t found = readme.find(start);
    ASSERT_NE(found, std::string::npos);
    terminal.send(readme.substr(found + 1, readme.find('\n', found + 1) - found));
    if (std::string_view(start).ends_with("talk\""))
      terminal.line_with(R"({"dialogue":{"prompt":1,"text":"Welcome, Ann.)");
  }
  EXPECT_THAT(terminal.line_with("dialogue"), HasSubstr("The gate to the wilds"));
}

TEST_F(SampleGame, APositionIsKeptAcrossARestart) {
  for (const auto& [signal, name] : {std::pair{SIGTERM, "Ann"}, {SIGINT, "Bob"}}) {
    RemotePlayer before(server->port());
    before.sign_up(name);
    before.send(command::move(31, 10));
    before.next(Message::kWelcome);
    before.send(command::move(4, 8));
    before.see_standing(name, {4, 8});
    ASSERT_EQ(server->stop(signal), 0);
    EXPECT_EQ(before.next_error(), "shutting_down");

    start();
    const wire::Welcome welcome = RemotePlayer(server->port()).log_in(name);
    EXPECT_EQ(std::tuple(welcome.zone(), welcome.x(), welcome.y()), std::tuple("wilds", 4.5, 8.5));
  }
}

TEST_F(SampleGame, ASecondLoginTakesOver) {
  RemotePlayer first(server->port());
  first.sign_up("Ann");
  first.send(command::move(6, 6));
  first.see_standing("Ann", {6, 6});
  RemotePlayer second(server->port());
  EXPECT_EQ(second.log_in("ann").x(), 6.5);
  EXPECT_EQ(first.next_error(), "replaced");
  first.until_closed();
}

TEST_F(SampleGame, ATicketLogsIn) {
  RemotePlayer ann(server->port());
  ann.send(command::log_in_with_ticket("not.a.ticket"));
  EXPECT_EQ(ann.next_error(), "bad_ticket");
  ann.log_in_by_ticket("Ann");
  EXPECT_EQ(ann.see("Ann").kind(), "player");
}

TEST_F(SampleGame, AJsonClientShopsAndTheLedgerTellsOfIt) {
  RawSocket ann(server->port());
  const auto answer_to = [&](const std::string& line, const char* kind) {
    ann.send(line + "\n");
    return ann.line_with(kind);
  };
  answer_to(R"({"register":{"name":"Ann","password":"open sesame"}})", "inventory");
  EXPECT_EQ(answer_to(R"({"talk":{"target":1}})", "inventory"),
            R"({"inventory":{"items":[{"slot":0,"item":"gold","count":100}],"equipment":[]}})");
  answer_to(R"({"answer":{"prompt":1,"choice":1}})", "\"shop\"");
  EXPECT_THAT(answer_to(R"({"buy":{"item":"sword","count":1}})", "inventory"),
              HasSubstr(R"({"slot":1,"item":"sword","count":1,"state":{"values":{"refine":0}})"));
  EXPECT_THAT(answer_to(R"({"drop":{"item":"gold","count":-5}})", "error"), HasSubstr("bad_message"));

  const auto ledger = [&](std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {built_program("passerby"), "ledger"});
    arguments.insert(arguments.end(), {"--data", data.path()});
    Process command(arguments);
    EXPECT_EQ(command.wait(), 0) << command.err();
    return command.out();
  };
  EXPECT_EQ(ledger({"audit"}), "60 gold\n1 sword\nok: the holdings match the ledger\n");
  EXPECT_THAT(ledger({"character", "ann"}),
              testing::AllOf(HasSubstr("100 gold  new -> character/1  script smith.npc:"),
                             HasSubstr("40 gold  character/1 -> gone  shop forge in zone/town")));
  const std::string sword = ledger({"item", "sword"});
  EXPECT_EQ(ledger({"item", std::to_string(std::stoull(sword.substr(sword.find('#') + 1)))}), sword);
}

TEST_F(SampleGame, AnAccountHasSeveralCharactersAndCanChangeItsPassword) {
  RemotePlayer ann(server->port());
  ann.sign_up("Ann");
  ann.send(command::create_character("Mule"));
  EXPECT_THAT(ann.next(Message::kCharacters).characters().names(), testing::ElementsAre("Ann", "Mule"));
  ann.send(command::play("Mule"));
  ann.send(command::chat("hello"));
  EXPECT_EQ(ann.next(Message::kChat).chat().name(), "Mule");
  EXPECT_FALSE(ann.view.find("Ann"));

  ann.send(command::change_password("wrong", "a new password"));
  EXPECT_EQ(ann.next_error(), "bad_login");
  ann.send(command::change_password("open sesame", "a new password"));
  ann.next(Message::kPasswordChanged);
  RemotePlayer again(server->port());
  again.send(command::log_in("Ann", "open sesame"));
  EXPECT_EQ(again.next_error(), "bad_login");
  wire::ClientMessage login = command::log_in("Ann", "a new password");
  login.mutable_login()->set_character("mule");
  again.send(login);
  const std::uint32_t mule = again.see("Mule").id();
  EXPECT_EQ(mule, again.view.welcome().id());
}

TEST_F(SampleGame, BotsPlayByPasswordAndComeBack) {
  for (int visit = 0; visit < 2; ++visit) {
    Process bots({built_program("passerby"), "bots", "--port", std::to_string(server->port()), "--count", "3",
                  "--seconds", "1", "--json"});
    EXPECT_EQ(bots.wait(), 0) << bots.err();
    EXPECT_THAT(bots.out(), HasSubstr(R"("views_wrong":0,"errors":0,"disconnects":0)"));
  }
  EXPECT_THAT(server->err(), testing::Not(HasSubstr("account 4")));
}

TEST_F(SampleGame, HealthzAnswers) {
  EXPECT_THAT(server->http("GET /healthz?probe HTTP/1.1"),
              testing::AllOf(testing::StartsWith("HTTP/1.1 200"), HasSubstr(R"("status":"ok")")));
  EXPECT_THAT(server->http("GET /config/server.json HTTP/1.1"), testing::StartsWith("HTTP/1.1 404"));
  EXPECT_THAT(server->http("POST /healthz HTTP/1.1"), testing::StartsWith("HTTP/1.1 405"));
}

TEST(Crowd, AViewLargerThanTheSendQueueStillArrives) {
  const GameFolder folder;
  folder.script("host", R"(.var ref; .var n; more: spawn ref, "guest"; add n, 1; ifless n, 10000, more)");
  folder.map("town", open_ground(3, 3), {{"npc", "Host", {0, 0}, {{"script", "host"}}}});
  folder.settings(R"({"send_queue_bytes": 1024})");
  const Server server(folder.path(), folder.path("data"));
  RemotePlayer ann(server.port(), wire::Form::json);
  ann.sign_up("Ann");
  ann.until("the whole crowd", [&] { return ann.view.size() == 10'002; });
  EXPECT_TRUE(ann.view.find("Host"));
}

TEST(LivingNpc, RunsTheSixLineScript) {
  const GameFolder folder;
  folder.script("passer", read_file(source_dir() / "tests/language/personality.npc"));
  folder.map("town", open_ground(3, 3), {{"npc", "nameless", {0, 0}, {{"script", "passer"}}}});
  const Server server(folder.path(), folder.path("data"));
  RemotePlayer ann(server.port());
  ann.sign_up("Ann");
  EXPECT_EQ(ann.see("路人甲").kind(), "npc");
  EXPECT_EQ(server.figure("town", "fibers"), 0);
  EXPECT_THAT(server.err(), testing::Not(HasSubstr("error")));
}

/// How many sockets each of the process's pollers watches, most first.
std::vector<int> sockets_by_poller(pid_t process) {
  std::vector<int> counts;
  for (const auto& entry :
       std::filesystem::directory_iterator("/proc/" + std::to_string(process) + "/fdinfo")) {
    std::ifstream info(entry.path());
    int watched = 0;
    for (std::string line; std::getline(info, line);) watched += line.starts_with("tfd:") ? 1 : 0;
    counts.push_back(watched);
  }
  std::ranges::sort(counts, std::greater());
  return counts;
}

TEST(NetworkThreads, ShareThePlayersOfOneZoneWhoStillSeeAndHearEachOther) {
  const TempDir data;
  Server server(source_dir(), data.path(),
                {"PASSERBY_NETWORK_THREADS=3", std::string("PASSERBY_TICKET_SECRET=") + ticket_secret});
  std::deque<RemotePlayer> players;
  for (int count = 0; count < 30; ++count) {
    players.emplace_back(server.port()).log_in_by_ticket("Player" + std::to_string(count));
    players.back().next(Message::kWelcome);
  }
  EXPECT_GE(sockets_by_poller(server.id()).at(2), 10);

  players.front().send(command::chat("hello, all"));
  for (RemotePlayer& player : players) {
    player.see("Player29");
    while (player.next_chat() != "hello, all") {
    }
  }
  EXPECT_EQ(server.stop(SIGTERM), 0) << server.err();
}

}  // namespace
}  // namespace passerby::test
