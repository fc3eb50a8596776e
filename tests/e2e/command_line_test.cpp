#include <gmock/gmock.h>

#include <csignal>

#include "store/sqlite/database.hpp"
#include "support/game_folder.hpp"
#include "support/remote_player.hpp"
#include "support/server.hpp"

namespace passerby::test {
namespace {

using testing::HasSubstr;

class CommandLine : public testing::Test {
 protected:
  Result run(const std::string& script, std::vector<std::string> options = {}) {
    folder.write("a.npc", script);
    options.insert(options.begin(), {"run", folder.path("a.npc")});
    return passerby(options);
  }

  static void expect_one_line_refusal(const std::string& data, const std::string& port,
                                      const std::string& line) {
    const Result result =
        passerby({"serve", source_dir(), "--data", data, "--port", port, "--http-port", "0"});
    EXPECT_EQ(result.status, 1);
    EXPECT_EQ(result.out, "");
    EXPECT_EQ(result.err, "error: " + line + "\n");
  }

  GameFolder folder;
};

TEST_F(CommandLine, RunPrintsAndEndsWithJson) {
  const Result result = run(R"(set name, "Bran"; sub hp, 20; wait 24h; print "{name} wakes")", {"--json"});
  EXPECT_EQ(result.status, 0);
  EXPECT_EQ(result.out,
            "Bran wakes\n"
            R"({"result":"success","self":{"name":"Bran","hp":80}})"
            "\n");
}

TEST_F(CommandLine, RunStopsAfterItsTicksAndRepeatsWithASeed) {
  const std::string script = "more: random hp, 0, 1000000000; print hp; wait 100ms; jump more";
  const Result result = run(script, {"--ticks", "5", "--seed", "8"});
  EXPECT_EQ(result.status, 0);
  EXPECT_EQ(std::ranges::count(result.out, '\n'), 3);
  EXPECT_EQ(run(script, {"--ticks", "5", "--seed", "8"}).out, result.out);
  EXPECT_NE(run(script, {"--ticks", "5", "--seed", "9"}).out, result.out);
}

TEST_F(CommandLine, AFaultGoesToStderrWithItsPlace) {
  const Result result = run("print 1\n  div hp, 0");
  EXPECT_EQ(result.status, 1);
  EXPECT_EQ(result.out, "1\n");
  EXPECT_EQ(result.err, folder.path("a.npc") +
                            ":2:3: error: division by zero\n"
                            "    2 |   div hp, 0\n"
                            "      |   ^\n"
                            "  in a fiber of 'a', in the zone 'empty'\n");
  EXPECT_EQ(run("return failure").status, 1);
}

TEST_F(CommandLine, AWrongCallIsStatusTwo) {
  for (const std::vector<std::string>& call : {std::vector<std::string>{},
                                               {"fly"},
                                               {"run"},
                                               {"run", "a", "--ticks", "-1"},
                                               {"serve", "--port", "70000"}}) {
    EXPECT_EQ(passerby(call).status, 2) << testing::PrintToString(call);
  }
  EXPECT_EQ(passerby({"--help"}).status, 0);
}

TEST_F(CommandLine, CheckPassesTheSampleAndABrokenGameIsNotServed) {
  const Result sample = passerby({"check", source_dir()});
  EXPECT_EQ(sample.status, 0);
  EXPECT_EQ(sample.err, "");
  EXPECT_THAT(passerby({"check", folder.path()}).err, HasSubstr("there is no map"));
  folder.map("town", {".#"}, {});
  folder.script("deep/a", "jump nowhere");
  for (const char* subcommand : {"check", "serve"}) {
    const Result result = passerby({subcommand, folder.path()});
    EXPECT_EQ(result.status, 1);
    EXPECT_EQ(result.err, folder.path("scripts/deep/a.npc") +
                              ":1:6: error: unknown label 'nowhere'\n"
                              "    1 | jump nowhere\n"
                              "      |      ^\n");
  }
}

TEST_F(CommandLine, TheSamplePassesItsOwnTests) {
  const Result result = passerby({"test", source_dir()});
  EXPECT_EQ(result.status, 0) << result.err;
  EXPECT_THAT(result.out, testing::ContainsRegex("[1-9][0-9]* passed, 0 failed\n$"));
}

TEST_F(CommandLine, ANewGamePassesCheckAndTestAndRuns) {
  const std::string game = folder.path("new/game");
  EXPECT_EQ(passerby({"new", game}).status, 0);
  EXPECT_EQ(passerby({"check", game}).out, "ok: 12 scripts, 1 map\n");
  EXPECT_THAT(passerby({"test", game}).out, testing::EndsWith("3 passed, 0 failed\n"));
  const Server server(game, folder.path("data"));
  RemotePlayer ann(server.port());
  ann.sign_up("Ann");
  ann.talk_to("Mira");
  EXPECT_EQ(ann.next_page().text(), "Fresh bread, 3 gold a loaf.");

  folder.write("new/game/scripts/baker.npc", "// mine");
  EXPECT_EQ(passerby({"new", game}).status, 1);
  EXPECT_EQ(read_file(game + "/scripts/baker.npc"), "// mine");
}

TEST_F(CommandLine, EachWayForAGameTestToFailIsReportedWithItsPlace) {
  folder.map("town", {"..."}, {{"npc", "Bran", {0, 0}, {{"script", "bran"}}}});
  folder.script(
      "bran",
      ".on talk, greet\n.on boom, boom\ngreet: say \"Hi\"\nreturn\nboom: div hp, 0\nprint 1\nprint 2");
  folder.script("idle.test", ".routine f; return; call f; expect 1, 2");
  folder.script("broken.test", "expcet 1, 1");
  folder.script("a.test", R"(.test "passes"; talk "Bran"; expect_text "Hi"
.test "a wrong page"; talk "Bran"; expect_text "Bye"
.test "no such NPC"; talk "Brna"
.test "a fault"; signal "Bran", boom; wait 1s
.test "a refusal"; walk 9, 9
.test "never heard"; expect_heard "Hi"
.test "endless"; wait 169h
.test "gives up"; return failure
.test "empty"
.routine never; fail "fallen into")");
  const Result result = passerby({"test", folder.path()});
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.out,
              testing::EndsWith("bran.npc: 4, 6-7\nreached 2 of 5 script lines (40%)\n2 passed, 9 failed\n"));
  for (const char* part :
       {"idle.test.npc:1:1: error: this file has no test",
        "broken.test.npc:1:1: error: unknown instruction 'expcet'; did you mean 'expect'?",
        R"(a.test.npc:2:36: error: expected a page with "Bye", and it says "Hi")",
        "a.test.npc:3:22: error: the zone 'town' shows no npc 'Brna'; did you mean 'Bran'?",
        "bran.npc:5:7: error: division by zero",
        "refused Tester's last command, in line 5, with 'unreachable'",
        R"(a.test.npc:6:22: error: expected to hear "Hi", and heard nothing)",
        "a.test.npc:7:18: error: a test may last 7 virtual days",
        "a.test.npc:8:19: error: the test ended with"}) {
    EXPECT_THAT(result.err, HasSubstr(part));
  }
}

TEST_F(CommandLine, MapCountsDrawsAndMeasures) {
  folder.map("a", {"..#.", ".##.", "...#"}, {{"npc", "Bran", {1, 0}, {{"script", "not judged"}}}});
  const std::string map = folder.path("config/maps/a.tmj");
  EXPECT_EQ(passerby({"map", map, "--json"}).out,
            R"({"width":4,"height":3,"blocked":4,"objects":1,"layers":[{"name":"collision","tiles":4}]})"
            "\n");
  EXPECT_THAT(passerby({"map", map}).out, HasSubstr("     0 .N#.\n     1 .##.\n     2 ...#\n"));

  folder.write("routes", "1 0 2 2\r\n\n 0 0\t0 0\n0 0 3 1\n2 0 2 0\n0 0 -1 99999999999");
  EXPECT_EQ(passerby({"map", map, "--routes", folder.path("routes")}).out,
            "5.00000\n0.00000\nnone\nnone\nnone\n");
  folder.write("routes", "0 0 0 0\n0 0 x 1");
  const Result wrong = passerby({"map", map, "--routes", folder.path("routes")});
  EXPECT_EQ(wrong.status, 1);
  EXPECT_THAT(wrong.err, HasSubstr("routes:2:5: error: expected four whole numbers"));
}

TEST_F(CommandLine, DisasmShowsEachStepWithItsSource) {
  folder.write("a.npc", ".var n, 2\ntop: add hp, n\nifless n, 3, top");
  EXPECT_EQ(passerby({"disasm", folder.path("a.npc")}).out, R"(.var n, 2
.main @0
    0  2:10     load %0, self.hp
    1  2:6      add %0, n
    2  2:10     store self.hp, %0
    3  3:1      ifless n, 3, @0
    4  3:17     return success
)");
}

TEST_F(CommandLine, APortOrDataFolderThatCannotBeUsedIsOneClearLine) {
  const Server running(source_dir(), folder.path("used"));
  const std::string port = std::to_string(running.port());
  expect_one_line_refusal(folder.path("free"), port,
                          "cannot listen on 127.0.0.1:" + port + ": Address already in use");
  expect_one_line_refusal(folder.path("used"), "0",
                          "another server is using the data folder " + folder.path("used"));
  folder.write("file", "");
  expect_one_line_refusal(
      folder.path("file/data"), "0",
      "cannot write to the data folder " + folder.path("file/data") + ": Not a directory");
}

TEST_F(CommandLine, StoppingWithoutBeingAbleToSaveIsAFailure) {
  Server server(source_dir(), folder.path());
  RemotePlayer ann(server.port());
  ann.sign_up("Ann");
  store::sqlite::Database(folder.path("world.db"))
      .execute("CREATE TRIGGER jam BEFORE UPDATE ON characters BEGIN SELECT raise(FAIL, 'jammed'); END");
  ann.send(command::move(4, 4));
  ann.see_standing("Ann", {4, 4});
  EXPECT_EQ(server.stop(SIGTERM), 1);
  EXPECT_THAT(server.err(), HasSubstr("could not save"));
}

}  // namespace
}  // namespace passerby::test
