#include <gmock/gmock.h>

#include <csignal>

#include "store/sqlite/database.hpp"
#include "support/game_folder.hpp"
#include "support/remote_player.hpp"
#include "support/server.hpp"

namespace passerby::test {
namespace {

using testing::HasSubstr;

struct Result {
  int status;
  std::string out;
  std::string err;
};

Result passerby(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), built_program("passerby"));
  Process process(arguments);
  return {process.wait(), process.out(), process.err()};
}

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
  EXPECT_EQ(result.err, folder.path("a.npc") + ":2:3: error: division by zero\n");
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
  folder.map("town", {"."}, {});
  folder.script("deep/a", "jump nowhere");
  for (const char* subcommand : {"check", "serve"}) {
    const Result result = passerby({subcommand, folder.path()});
    EXPECT_EQ(result.status, 1);
    EXPECT_EQ(result.err, folder.path("scripts/deep/a.npc") + ":1:6: error: unknown label 'nowhere'\n");
  }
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
