#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <csignal>

#include "runtime/recording/block_file.hpp"
#include "runtime/recording/reel.hpp"
#include "store/sqlite/sqlite_store.hpp"
#include "support/crowd.hpp"
#include "support/server.hpp"

namespace passerby::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class Recording : public testing::Test {
 protected:
  void SetUp() override {
    write_fairground(folder);
    folder.script("minter",
                  ".var self.talks; .on talk, greet\ngreet: add self.talks, 1\nshout \"talk {self.talks}\"");
  }

  Server& start(const std::string& setting = "PASSERBY_RECORD_MAX_MB=100") {
    server.reset();
    return server.emplace(folder.path(), folder.path(),
                          std::vector<std::string>{"PASSERBY_RECORD=" + recordings.path(), setting});
  }

  /// Gives the tick of the first of two talks.
  std::uint32_t record_two_talks() {
    RemotePlayer ann(start().port());
    ann.sign_up("Ann");
    ann.talk_to("Minter");
    ann.next_chat();
    const auto first = static_cast<std::uint32_t>(server->figure("east", "tick"));
    ann.send(command::change_password("open sesame", "another secret"));
    ann.next(Message::kPasswordChanged);
    await_tick(first + 2);
    ann.talk_to("Minter");
    ann.next_chat();
    await_tick(first + 30);
    EXPECT_EQ(server->stop(SIGTERM), 0);
    return first + 1;
  }

  void await_tick(std::int64_t tick) {
    await("more ticks", [&] { return server->figure("east", "tick") >= tick; });
  }

  [[nodiscard]] Result replay(std::vector<std::string> options = {}) const {
    options.insert(options.begin(), {"replay", recordings.path()});
    return passerby(options);
  }

  [[nodiscard]] std::filesystem::path file() const {
    return std::filesystem::directory_iterator(recordings.path())->path();
  }

  /// Writes it again, with each event as `change` leaves it.
  void rewrite(const std::function<void(recording::v1::Event&)>& change) const {
    std::string bytes(runtime::recording_opening);
    runtime::read_blocks(
        {file()}, [](const recording::v1::Block&) { return true; },
        [&](recording::v1::Block& block) {
          for (recording::v1::Event& event : *block.mutable_events()) change(event);
          bytes += runtime::pack_block(block);
          return true;
        });
    recordings.write(file().filename(), bytes);
  }

  GameFolder folder;
  TempDir recordings;
  std::optional<Server> server;
};

TEST_F(Recording, OfTwoHundredBotsThroughAReloadReplaysInEveryBuild) {
  write_fairground(folder);
  Crowd crowd(folder.path("world.db"), 200);
  crowd.enter(start().port());
  const auto bustle = [&] {
    const std::size_t deaths = crowd.deaths;
    const std::size_t arrivals = crowd.arrivals;
    for (int turn = 0; turn < 25 || crowd.deaths < deaths + 10 || crowd.arrivals < arrivals + 250; ++turn) {
      ASSERT_LT(turn, 1000);
      await_tick(server->figure("east", "tick") + 2);
      crowd.take_turns();
      crowd.replace_one();
    }
  };
  bustle();
  folder.script("lib/dice", ".var n\nroll: random n, 5, 15; return");
  folder.script("strike", ".include \"lib/dice\"; .on cast, strike, foe\nstrike: call roll; damage foe, n");
  folder.map("north", {"..#"}, {});
  ASSERT_EQ(server->ctl({"reload"}).status, 0) << server->err();
  bustle();
  ASSERT_EQ(server->stop(SIGTERM), 0) << server->err();
  const auto store = store::open_sqlite(folder.path("world.db"));
  for (const char* cause : {"trade", "pickup", "mail"}) EXPECT_GT(lines_caused_by(*store, cause), 0) << cause;

  std::filesystem::remove_all(folder.path("scripts"));
  const Result replayed = replay();
  EXPECT_EQ(replayed.status, 0) << replayed.err;
  EXPECT_EQ(replayed.err, "");
  EXPECT_THAT(replayed.out, testing::ContainsRegex("#1: from tick 0 .*north: from .*the server stopped\nok: "
                                                   "[1-9][0-9]+ state hashes are alike, through [1-9]"));
  if (const char* other = std::getenv("OTHER_BUILD")) {
    const Result elsewhere = run_program({other, "replay", recordings.path()});
    EXPECT_EQ(elsewhere.out + elsewhere.err, replayed.out);
  }
}

TEST_F(Recording, StopsAtATickShowsAnObjectAndTracesItsScript) {
  const std::string between = std::to_string(record_two_talks());
  EXPECT_THAT(replay({"--zone", "east", "--until", between, "--show", "Minter"}).out,
              HasSubstr("self.talks: 1\n"));
  EXPECT_THAT(replay({"--zone", "east", "--show", "Minter"}).out, HasSubstr("self.talks: 2\n"));

  const std::string trace = replay({"--trace", "minter", "--from", between}).out;
  EXPECT_THAT(trace, HasSubstr(", for Ann\n  scripts/minter.npc:2: add self.talks, 1  => self.talks = 2\n"
                               "  scripts/minter.npc:3: shout \"talk {self.talks}\"\n"));
  EXPECT_THAT(trace, Not(HasSubstr("rat.npc")));
  EXPECT_THAT(replay({"--zone", "esat"}).err, HasSubstr("did you mean 'east'"));
}

TEST_F(Recording, AStartThatFailsLeavesNone) {
  const Server in_the_way(folder.path(), folder.path("other"));
  const Result result = passerby({"serve", folder.path(), "--data", folder.path(), "--record",
                                  recordings.path(), "--port", std::to_string(in_the_way.port())});
  EXPECT_THAT(result.err, HasSubstr("cannot listen"));
  EXPECT_TRUE(std::filesystem::is_empty(recordings.path()));
}

TEST_F(Recording, HoldsNoPasswordAndNoSecret) {
  record_two_talks();
  std::string all;
  rewrite([&](const recording::v1::Event& event) { all += event.SerializeAsString(); });
  EXPECT_THAT(all, HasSubstr("Ann"));
  for (const char* secret : {"open sesame", "another secret", "argon", ticket_secret})
    EXPECT_THAT(all, Not(HasSubstr(secret)));
}

TEST_F(Recording, FailsIfTheStateDiffersAndSaysWhenTheBuildDoes) {
  record_two_talks();
  rewrite([](recording::v1::Event& event) {
    if (event.has_build()) event.set_build("0.0.1+elsewhere");
  });
  EXPECT_EQ(replay().status, 0);
  EXPECT_THAT(replay().err, HasSubstr("recorded by another build, 0.0.1+elsewhere"));

  rewrite([](recording::v1::Event& event) {
    if (event.opening().name() == "west") event.mutable_opening()->set_seed(1);
  });
  EXPECT_EQ(replay().status, 1);
  EXPECT_THAT(replay().err, testing::ContainsRegex("error: .* west .*differs at tick [0-9]+"));
}

TEST_F(Recording, FailsIfOnlyAnOutputDiffers) {
  record_two_talks();
  const std::string whole = read_file(file());
  // What players hear is no part of any state.
  rewrite([](recording::v1::Event& event) {
    if (!event.has_edition()) return;
    for (recording::v1::Edition::File& each : *event.mutable_edition()->mutable_files()) {
      if (each.path().ends_with("minter.npc"))
        each.mutable_content()->at(each.content().find("talk {")) = 'w';
    }
  });
  EXPECT_THAT(replay().err, HasSubstr("error: what east sends to players differs at tick "));

  recordings.write(file().filename(), whole);
  rewrite([](recording::v1::Event& event) {
    if (event.has_output()) event.Clear();
  });
  EXPECT_THAT(replay().err, HasSubstr(" stores differs at tick 1"));
}

TEST_F(Recording, OfAGameThatNamesFilesByAbsolutePathsReplaysWithoutThem) {
  folder.script("lib/words", "greet: shout \"hello\"; return");
  folder.script("minter", ".include \"" + folder.path("scripts/lib/words") + "\"; .on talk, greet");
  folder.write("tiles.tsx", R"(<tileset name="tiles" tilewidth="16" tileheight="16"/>)");
  folder.write("config/maps/yard.tmx",
               R"(<map orientation="orthogonal" width="2" height="1" tilewidth="16" tileheight="16">)"
               R"(<tileset firstgid="1" source=")" +
                   folder.path("tiles.tsx") + R"("/></map>)");
  record_two_talks();
  std::filesystem::remove_all(folder.path("scripts"));
  std::filesystem::remove(folder.path("tiles.tsx"));
  const Result replayed = replay();
  EXPECT_EQ(replayed.status, 0) << replayed.err;
}

TEST_F(Recording, OneThatIsCutShortReplaysUpToTheCut) {
  RemotePlayer ann(start().port());
  ann.sign_up("Ann");
  await("some hashes to be written",
        [&] { return testing::Matches(testing::ContainsRegex("ok: [1-9]"))(replay().out); });
  // A cut loses the whole block that it falls in, which must not be the one that has them.
  const std::uintmax_t size = std::filesystem::file_size(file());
  await("a further block", [&] { return std::filesystem::file_size(file()) > size + 9; });
  server->stop(SIGKILL);
  const std::string whole = read_file(file());
  for (const std::string& bytes :
       {whole, whole.substr(0, whole.size() - 9), whole + "\x01", whole + std::string(100, '\0')}) {
    recordings.write(file().filename(), bytes);
    EXPECT_THAT(replay().out, testing::ContainsRegex("cut short.*\nok: [1-9]"));
  }
  // What follows each of these is no torn frame.
  const std::size_t second_block = whole.find("\x28\xB5\x2F\xFD", whole.size() / 2) - 4;
  for (const std::string& junk : {std::string(8, '\0'), std::string(4, '\x7F'), std::string(8, '\x7F')}) {
    recordings.write(file().filename(), std::string(whole).replace(second_block, junk.size(), junk));
    EXPECT_THAT(replay().err, HasSubstr("is damaged at byte " + std::to_string(second_block)));
  }
  std::string damaged = whole;
  damaged[40] ^= 1;
  recordings.write(file().filename(), damaged);
  EXPECT_THAT(replay().err, HasSubstr("is damaged at byte 21"));

  const std::filesystem::path of_the_crash = file();
  EXPECT_EQ(start().stop(SIGTERM), 0);
  EXPECT_EQ(replay().status, 0);
  EXPECT_EQ(read_file(of_the_crash), damaged);
}

TEST_F(Recording, RollsOnWithinItsCapAndSeeks) {
  recordings.write("kept.recording", "of somebody's own");
  RemotePlayer ann(start("PASSERBY_RECORD_MAX_MB=1").port());
  ann.sign_up("Ann");
  ann.talk_to("Minter");
  ann.next_chat();
  std::filesystem::rename(recordings.path("kept.recording"), folder.path("kept.recording"));
  const std::filesystem::path first = file();
  std::filesystem::rename(folder.path("kept.recording"), recordings.path("kept.recording"));
  Random random(Seed{1});
  while (std::filesystem::exists(first)) {
    std::string noise(15'000, ' ');
    for (char& letter : noise) letter = static_cast<char>(random.between(' ', '~'));
    ann.send(command::chat(noise));
    ASSERT_EQ(ann.next_error(), "bad_text");
  }
  ann.talk_to("Minter");
  EXPECT_EQ(ann.next_chat(), "talk 2");
  EXPECT_EQ(server->stop(SIGTERM), 0);
  EXPECT_TRUE(std::filesystem::remove(recordings.path("kept.recording")));
  std::uintmax_t bytes = 0;
  for (const auto& each : std::filesystem::directory_iterator(recordings.path())) bytes += each.file_size();
  EXPECT_LE(bytes, 1 << 20);

  const std::string whole = replay({"--zone", "east", "--show", "Minter"}).out;
  EXPECT_THAT(whole, testing::ContainsRegex("self.talks: 2\n.*the server stopped\nok:"));
  const auto tick_after = [](const std::string& text, const std::string& words) {
    return std::stoll(text.substr(text.find(words, text.find("east: from")) + words.size()));
  };
  const std::string last = std::to_string(tick_after(whole, " to "));
  const std::string sought = replay({"--zone", "east", "--until", last, "--show", "Minter"}).out;
  EXPECT_THAT(sought, HasSubstr("self.talks: 2\n"));
  EXPECT_GT(tick_after(sought, "tick "), tick_after(whole, "tick "));
  EXPECT_THAT(replay({"--zone", "east", "--until", "1"}).err, HasSubstr("the recording begins after tick 1"));

  const std::vector<std::string> files = runtime::recording_at(recordings.path());
  std::filesystem::resize_file(files.front(), std::filesystem::file_size(files.front()) / 2);
  recordings.write("keep-this.recording", "renamed, and so not the newest");
  const Result after_a_gap = replay();
  EXPECT_EQ(after_a_gap.status, 0);
  EXPECT_THAT(after_a_gap.err, HasSubstr("a part is missing before " + files.at(1)));
}

TEST_F(Recording, IsTurnedOnAfterAReloadAndAReportHasOnlyWhatWasAskedFor) {
  server.emplace(folder.path(), folder.path(), std::vector<std::string>{"PASSERBY_WATCH=false"});
  RemotePlayer ann(server->port());
  ann.sign_up("Ann");
  ann.talk_to("Minter");
  ann.next_chat();
  EXPECT_THAT(server->ctl({"report", "Ann"}).err, HasSubstr("not recording"));
  folder.script("lib/new", "// Nothing yet.");
  EXPECT_THAT(server->ctl({"record", "on"}).err, HasSubstr("reload first"));
  ASSERT_EQ(server->ctl({"reload"}).status, 0);
  ASSERT_EQ(server->ctl({"record", "on"}).status, 0);
  await("a checkpoint", [&] { return server->ctl({"report", "east"}).status == 0; });
  ann.talk_to("Minter");
  ann.next_chat();
  ASSERT_EQ(server->ctl({"record", "off"}).status, 0);
  ann.talk_to("Minter");
  EXPECT_EQ(ann.next_chat(), "talk 3");

  EXPECT_THAT(server->ctl({"report", "Nobody"}).status, 1);
  EXPECT_THAT(server->ctl({"report", "ann", "2"}).out, HasSubstr("east"));
  const Result report = passerby({"replay", folder.path("recordings/reports"), "--show", "Minter"});
  EXPECT_THAT(report.out, testing::ContainsRegex("self.talks: 2\n.*the report was saved\nok:")) << report.err;
  EXPECT_THAT(report.out, Not(HasSubstr("west: ")));
  EXPECT_THAT(passerby({"replay", folder.path("recordings")}).out,
              testing::ContainsRegex("west: .*it was turned off\nok:"));
}

TEST_F(Recording, AMapsNameStandsForItsInstancesToo) {
  folder.script("minter",
                R"(.on talk, go; go: enter_instance "west", "start", 99s, 9s; iffail no; no: return)");
  RemotePlayer ann(start().port());
  ann.sign_up("Ann");
  ann.talk_to("Minter");
  ann.next(Message::kWelcome);
  EXPECT_THAT(server->ctl({"report", "West"}).out, HasSubstr("west, #1"));
  EXPECT_THAT(passerby({"replay", recordings.path("reports"), "--zone", "west"}).out,
              HasSubstr("#1: from tick"));
}

TEST_F(Recording, AFaultSavesAReportByItself) {
  folder.script("minter", ".var n; .on talk, greet\ngreet: div n, n");
  RemotePlayer ann(start("PASSERBY_REPORT_FAULTS=true").port());
  ann.sign_up("Ann");
  ann.talk_to("Minter");
  await("the report", [&] { return server->err().find("saved what led to a fault") != std::string::npos; });
  EXPECT_THAT(passerby({"replay", recordings.path("reports"), "--log"}).out,
              testing::ContainsRegex("east tick [0-9]+: .*minter.npc:2.*zero"));
}

TEST_F(Recording, IsProfiledAsFoldedStacks) {
  record_two_talks();
  EXPECT_THAT(replay({"--profile", file()}).err, HasSubstr("cannot be a recording"));
  EXPECT_EQ(replay({"--profile", folder.path("stacks")}).status, 0);
  EXPECT_THAT(read_file(folder.path("stacks")),
              testing::ContainsRegex("east;[^\n]*minter[^\n]* [1-9][0-9]*\n"));
}

}  // namespace

}  // namespace passerby::test
