#include <gmock/gmock.h>

#include <csignal>
#include <fstream>

#include "support/game_folder.hpp"
#include "support/raw_socket.hpp"
#include "support/remote_player.hpp"
#include "support/server.hpp"

namespace passerby::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class LiveEditing : public testing::Test {
 protected:
  static std::string saying(const std::string& text) {
    return ".on talk, greet\ngreet: say \"" + text + "\"\n";
  }

  void draw_town(std::vector<MapObject> more = {}) {
    more.push_back({"start", "start", {0, 0}});
    more.push_back({"npc", "Bran", {1, 0}, {{"script", "bran"}}});
    folder.map("town", open_ground(4, 2), more);
  }

  void start(const std::string& script = saying("one"), std::vector<std::string> environment = {}) {
    folder.script("bran", script);
    draw_town();
    server.emplace(folder.path(), data.path(), std::move(environment));
    ann.emplace(server->port());
    ann->sign_up("Ann");
  }

  std::string greeting() {
    ann->talk_to("Bran");
    return ann->next_page().text();
  }

  void await_greeting(const std::string& text) {
    await("the greeting " + text, [&] { return greeting() == text; });
  }

  void await_log(const std::string& part) {
    await(part, [&] { return server->err().find(part) != std::string::npos; });
  }

  GameFolder folder;
  TempDir data;
  std::optional<Server> server;
  std::optional<RemotePlayer> ann;
};

TEST_F(LiveEditing, AFileIsLoadedHoweverItIsSaved) {
  start();
  folder.script("bran", saying("two"));
  await_greeting("two");

  folder.write("scripts/.bran.tmp", saying("six"));
  fs::last_write_time(folder.path("scripts/.bran.tmp"), fs::last_write_time(folder.path("scripts/bran.npc")));
  fs::rename(folder.path("scripts/bran.npc"), folder.path("scripts/bran.npc~"));
  fs::rename(folder.path("scripts/.bran.tmp"), folder.path("scripts/bran.npc"));
  await_greeting("six");

  // Nothing happens in the game's own folders when a link's target changes, so inotify is silent.
  const TempDir elsewhere;
  elsewhere.write("real.npc", saying("linked"));
  fs::remove(folder.path("scripts/bran.npc"));
  fs::create_symlink(elsewhere.path("real.npc"), folder.path("scripts/bran.npc"));
  await_greeting("linked");
  elsewhere.write("real.npc", saying("polled"));
  await_greeting("polled");
}

TEST_F(LiveEditing, AHalfWrittenFileIsNotLoaded) {
  start();
  std::ofstream file(folder.path("scripts/bran.npc"));
  file << ".on talk, greet\ngreet: say \"half\"\n" << std::flush;
  await_log("bran.npc is closed");
  EXPECT_EQ(greeting(), "one");
  file.seekp(0) << saying("whole, and longer");
  file.close();
  await_greeting("whole, and longer");
  await_log("reloaded");
  EXPECT_LE(server->figure("reloads"), 1);
}

TEST_F(LiveEditing, AGameWithAnErrorChangesNothing) {
  start();
  folder.script("other", "jump nowhere");
  folder.script("bran", saying("two"));
  await_log("the old game keeps running");
  EXPECT_THAT(server->err(),
              HasSubstr("other.npc:1:6: error: unknown label 'nowhere'\n    1 | jump nowhere\n"));
  EXPECT_EQ(greeting(), "one");
  folder.script("other", "");
  await_greeting("two");
}

TEST_F(LiveEditing, WithoutWatchingOnlySighupLoads) {
  start(saying("one"), {"PASSERBY_WATCH=false"});
  folder.script("bran", saying("two"));
  folder.settings(R"({"tick_rate": 10})");
  const std::int64_t tick = server->figure("town", "tick");
  await("a second of ticks", [&] { return server->figure("town", "tick") > tick + 20; });
  EXPECT_EQ(greeting(), "one");
  kill(server->id(), SIGHUP);
  await_greeting("two");
  await_log("only with a restart: tick_rate");
}

TEST_F(LiveEditing, AMapCanBeAddedDeletedAndBroughtBack) {
  start(".var world.n; .on talk, greet; greet: add world.n, 1; say \"one\"");
  folder.script("sage", ".var world.n; .on talk, greet; greet: say world.n");
  for (const char* count : {"1", "2"}) {
    greeting();
    folder.map("cave", open_ground(2, 2), {{"npc", "Sage", {0, 0}, {{"script", "sage"}}}});
    draw_town({{"npc", "Sign", {0, 0}}, {"portal", "", {0, 1}, {{"map", "cave"}, {"to", "Sage"}}}});
    ann->see("Sign");
    ann->send(command::move(0, 1));
    EXPECT_EQ(ann->next(Message::kWelcome).welcome().zone(), "cave");
    ann->talk_to("Sage");
    EXPECT_EQ(ann->next_page().text(), count);

    draw_town();
    fs::remove(folder.path("config/maps/cave.tmj"));
    EXPECT_EQ(ann->next(Message::kWelcome).welcome().zone(), "town");
    ann->until("the sign to go", [&] { return ann->view.find("Bran") && !ann->view.find("Sign"); });
  }
  EXPECT_EQ(server->stop(SIGTERM), 0);
}

TEST_F(LiveEditing, ATemplateOutsideTheGameIsFollowedToo) {
  const TempDir art;
  const auto write_template = [&](const std::string& name) {
    art.write("cat.tx", R"(<template><object type="npc" name=")" + name + R"("/></template>)");
  };
  folder.write("config/maps/town.tmx",
               R"(<map width="2" height="2" tilewidth="1" tileheight="1"><objectgroup><object template=")" +
                   art.path("cat.tx") + R"("/></objectgroup></map>)");
  write_template("Tom");
  server.emplace(folder.path(), data.path());
  ann.emplace(server->port());
  ann->sign_up("Ann");
  ann->see("Tom");
  write_template("Kitty");
  ann->see("Kitty");
}

TEST_F(LiveEditing, CustomMessagesArePlainJsonAndAStopRaisesLogout) {
  folder.script("player", R"(.var player.stops; .on logout, out; .on login, in
                             out: add player.stops, 1; return
                             in: tell "stops: {player.stops}")");
  start(R"(.receive poke, poked, how, more; poked: send "poked", how, more, player.name)",
        {"PASSERBY_PLAYER_SCRIPT=player"});
  RawSocket bo(server->port());
  bo.send(R"({"register":{"name":"Bo","password":"open sesame"}})"
          "\n"
          R"({"custom":{"kind":"poke","target":1,"values":[1.5]}})"
          "\n"
          R"({"custom":{"kind":"poke"}})"
          "\n"
          R"({"custom":{"kind":"poke","target":1,"values":[true,["甲",-9007199254740991]]}})"
          "\n");
  bo.line_with("bad_value");
  bo.line_with("unhandled");
  EXPECT_THAT(
      bo.line_with("poked"),
      HasSubstr(R"({"custom":{"kind":"poked","values":[1,["甲",-9007199254740991],"Bo"],"target":1}})"));

  EXPECT_EQ(server->stop(SIGTERM), 0);
  server.emplace(folder.path(), data.path(), std::vector<std::string>{"PASSERBY_PLAYER_SCRIPT=player"});
  ann.emplace(server->port());
  ann->log_in("Ann");
  EXPECT_EQ(ann->next(Message::kNotice).notice().text(), "stops: 1");
}

}  // namespace
}  // namespace passerby::test
