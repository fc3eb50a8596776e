#include <gmock/gmock.h>

#include "support/game_folder.hpp"

namespace passerby::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

std::vector<std::string> faults_in(const std::string& file, const std::string& json) {
  const GameFolder folder;
  folder.map("town", {"."}, {});
  folder.write("config/" + file, json);
  return folder.faults();
}

TEST(Settings, AFlagBeatsTheEnvironmentWhichBeatsTheFile) {
  const GameFolder folder;
  folder.settings(
      "\xEF\xBB\xBF"
      R"({"port": 1, /* why not */ "http_port": 1, "walk_speed": 2.5})");
  Diagnostics diagnostics;
  const content::Overrides overrides{{{"port", "3"}}, {{"PASSERBY_PORT", "2"}, {"PASSERBY_HTTP_PORT", "2"}}};
  const content::Settings settings =
      content::load_settings(folder.path("config/server.json"), overrides, diagnostics);
  EXPECT_FALSE(diagnostics.has_errors());
  EXPECT_EQ(settings.port, 3);
  EXPECT_EQ(settings.http_port, 2);
  EXPECT_EQ(settings.rules.walk_per_second, 2500);
  EXPECT_EQ(settings.bind, "127.0.0.1");
}

TEST(Settings, EachWrongKeyIsNamedWithItsPlaceAndWhatIsAllowed) {
  EXPECT_THAT(
      faults_in("server.json",
                "{\"tick_rate\": 0,\n  \"prot\": 1, // oops\n  \"port\": \"80\", \"bind\": "
                "\"here\",\n\"start_map\": \"x\"}"),
      ElementsAre(
          "config/server.json:1:15: error: \"tick_rate\" must be a whole number from 1 to 240",
          "config/server.json:2:3: error: unknown key \"prot\"; did you mean 'port'?",
          "config/server.json:3:11: error: \"port\" must be a whole number from 0 to 65535, without quotes",
          "config/server.json:3:25: error: \"bind\" must be a string: an IPv4 or IPv6 address",
          StartsWith("config/server.json:4:14: error: unknown map 'x'")));
}

TEST(Settings, NoFaultQuotesASecret) {
  const std::string secret = R"({"ticket_secret": "hunter2hunter2hunter2hunter2hunter2)";
  for (const char* rest :
       {R"(", "prot": 1})", R"(", "start_map": "x"})", R"(" "port": 1})", R"(\q"})", "\n", "\xFF\"}"}) {
    const GameFolder folder;
    folder.map("town", {"#."}, {});
    folder.settings(secret + rest);
    Diagnostics diagnostics;
    content::load_game(folder.path(), {}, diagnostics);
    ASSERT_EQ(diagnostics.sorted().size(), 1U) << rest;
    EXPECT_THAT(diagnostics.sorted()[0].in_full(),
                AllOf(HasSubstr("server.json:1:"), Not(HasSubstr("hunter2"))));
  }
}

TEST(Settings, AnOriginHasASchemeAndNoPath) {
  for (const char* good : {R"(["https://a.example:8443", "*"])", R"("http://a.example, null")", "[]"})
    EXPECT_THAT(faults_in("server.json", std::string(R"({"allowed_origins": )") + good + "}"), ElementsAre());
  for (const char* bad :
       {R"(["a.example"])", R"(["https://a.example/"])", R"(["https://*.example"])", "[1]", "true"}) {
    EXPECT_THAT(faults_in("server.json", std::string(R"({"allowed_origins": )") + bad + "}"),
                ElementsAre(HasSubstr("must be a list of origins")))
        << bad;
  }
}

TEST(Art, AWrongFieldIsAnErrorAndWhatIsMissingIsAWarning) {
  const auto missing = HasSubstr("warning: the image ");
  for (const auto& [fields, complaint] : std::initializer_list<std::pair<std::string, const char*>>{
           {R"("itmes": {})", "did you mean 'items'"},
           {R"("players": [-1])", "must be a list of pictures"},
           {R"("npcs": {"Bran": "first"})", "must be a whole number"},
           {R"("items": {"pear": 0})", "warning: unknown item 'pear'"},
       }) {
    EXPECT_THAT(faults_in("art.json", R"({"a.png": {)" + fields + "}}"),
                ElementsAre(missing, HasSubstr(complaint)));
  }
  EXPECT_THAT(faults_in("art.json", R"({"a.png": {"cell": [16]}})"),
              ElementsAre(HasSubstr("must be two whole numbers")));
}

TEST(Settings, AWrongVariableIsNamed) {
  Diagnostics diagnostics;
  EXPECT_THAT([&] { content::load_settings("", {.environment = {{"PASSERBY_PORT", "80x"}}}, diagnostics); },
              testing::ThrowsMessage<std::runtime_error>(StartsWith("PASSERBY_PORT must be a whole number")));
}

TEST(Json, SyntaxErrorsPointAtTheirCause) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"{\"port\": 1,\n}", "2:1: error: not valid JSON: a trailing comma"},
      {R"({"port": 1，"data": "x"})", "1:11: error: not valid JSON: unexpected character '，' (U+FF0C"},
      {R"({"port": 1 "data": "x"})", "1:12: error: not valid JSON: unexpected string"},
      {R"({"port": 1, "port": 2})", "1:13: error: the key \"port\" appears twice"},
      {"", "1:1: error: not valid JSON: unexpected end of input"},
      {" []", "1:2: error: this must be an object"},
      {std::string(100'000, '['), "1:129: error: nested more than 128 deep"},
  };
  for (const auto& [json, fault] : cases)
    EXPECT_THAT(faults_in("server.json", json), ElementsAre(StartsWith("config/server.json:" + fault)));
}

TEST(Definitions, WrongItemsAndPersonalitiesAreAllReported) {
  EXPECT_THAT(faults_in("items.json", R"({"a": {"stack": 0}, "b": {"nmae": "B"}, "c": 1})"),
              ElementsAre(HasSubstr(":1:17: error: \"stack\" must be a whole number from 1"),
                          HasSubstr(":1:27: error: unknown key \"nmae\""),
                          HasSubstr(":1:46: error: \"c\" must be an object")));
  EXPECT_THAT(faults_in("personalities.json", R"({"shy": {"speed": 1.5}})"),
              ElementsAre(HasSubstr(":1:19: error: \"speed\" must be")));
}

TEST(Definitions, WhatItemsAndShopsNameMustExist) {
  EXPECT_THAT(faults_in("items.json", R"({"a": {"use": "none"}, "b": {"stack": 2, "state": {"wear": 0}}})"),
              ElementsAre(HasSubstr(":1:15: error: unknown script 'none'"),
                          HasSubstr(":1:24: error: an item with state cannot stack")));
  EXPECT_THAT(faults_in("shops.json", R"({"s": {"sells": {"pear": 1}}})"),
              ElementsAre(HasSubstr("unknown item 'gold'"), HasSubstr(":1:18: error: unknown item 'pear'")));
}

TEST(Definitions, ASavedVariableIsDeclaredAlikeEverywhere) {
  const GameFolder folder;
  folder.map("town", {"."}, {});
  folder.script("a", ".var zone.n, 1; .var player.n, 2");
  folder.script("b", ".var zone.N, 1; .var player.n, 3");
  EXPECT_THAT(folder.faults(),
              ElementsAre(StartsWith("scripts/b.npc:1:22: error: 'player.n' starts with another value")));
}

}  // namespace
}  // namespace passerby::test
