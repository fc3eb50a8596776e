#include <gmock/gmock.h>

#include "support/game_folder.hpp"
#include "support/local_world.hpp"

namespace passerby::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class GameData : public testing::Test {
 protected:
  GameData() {
    folder.write("config/items.json", R"({"sword": {}, "wood": {}})");
    folder.map("field", open_ground(2, 2), {{"npc", "Reader", {0, 0}, {{"script", "reader"}}}});
    folder.script("reader", "");
  }

  std::string read(const std::string& csv) {
    folder.write("config/data/sheet.csv", csv);
    return folder.load().content->data.at("sheet").value.spelling();
  }

  std::vector<std::string> faults_of(const std::string& csv) {
    folder.write("config/data/sheet.csv", csv);
    return folder.faults();
  }

  GameFolder folder;
};

TEST_F(GameData, ASpreadsheetReadsAlikeHoweverItWasSaved) {
  const std::string rows = R"([{code: "007", n: 1, text: "a, "b"
c", yes: 1}, {code: "8", n: 0, text: "", yes: 0}])";
  for (const char* csv :
       {"code,n,text,yes\n007,1,\"a, \"\"b\"\"\nc\",TRUE\n8,,,FALSE\n",
        "\xEF\xBB\xBF"
        "code;n;text;yes;;\r\n007;1,00;\"a, \"\"b\"\"\r\nc\";TRUE;;\r\n;;;;;\r\n8;0\r\n\r\n",
        "sep=|\ncode|n|text|yes\n007|1|\"a, \"\"b\"\"\nc\"|true\n8",
        "\n\"code\"\t n \ttext\tyes\r007\t1.0\t\"a, \"\"b\"\"\rc\"\t1\r8\t0\t\t0"})
    EXPECT_EQ(read(csv), rows) << csv;
}

TEST_F(GameData, WhatIsWrongOrInDoubtIsNamedWithItsLine) {
  EXPECT_THAT(faults_of("a,b\n\n1,2,3\n"), ElementsAre(HasSubstr("sheet.csv:3:1: error: cell 3")));
  EXPECT_THAT(faults_of("a,b\n1,\"2\n3,4\n"),
              ElementsAre(HasSubstr("sheet.csv:2:1: error: a cell of this row has no closing")));
  EXPECT_THAT(faults_of("a,b\n1,5\" nail\n"),
              ElementsAre(HasSubstr("sheet.csv:2:4: error: a cell with a quote")));
  EXPECT_THAT(faults_of("a,a\n"), ElementsAre(HasSubstr("two columns are named 'a'")));
  EXPECT_THAT(faults_of("a,b;c\n"), ElementsAre(HasSubstr("more than one of comma")));
  EXPECT_THAT(faults_of("price\n5\n\"1,000\"\n"),
              ElementsAre(HasSubstr("sheet.csv:3:1: warning: '1,000' is no plain whole number")));
}

TEST_F(GameData, CheckFindsASlipInAColumnAndInAPath) {
  folder.write("config/data/recipes.json", "{\"blade\": {\"makes\": \"swrod\",\n \"needs\": {\"wod\": 2}}}");
  folder.script(
      "reader",
      R"(.column recipes.makes, item; .column recipes.needs, item; .column sheet.mpa, map; .column sheet.map, map
                             print data.recipes.blade.neds; print data.recipe)");
  EXPECT_THAT(faults_of("map\nfield\nfeld\n"),
              ElementsAre("config/data/recipes.json:1:21: error: unknown item 'swrod'; did you mean 'sword'?",
                          HasSubstr("recipes.json:2:11: error: unknown item 'wod'"),
                          HasSubstr("sheet.csv:3:1: error: unknown map 'feld'"),
                          HasSubstr("no column 'mpa'; did you mean 'map'?"),
                          HasSubstr("no 'neds' there; did you mean 'needs'?"),
                          HasSubstr("unknown data file 'recipe'; did you mean 'recipes'?")));
}

TEST_F(GameData, ARunningScriptSeesAnEdit) {
  folder.write("config/data/prices.csv", "item,gold\nsword,5\n");
  folder.script(
      "reader",
      R"(.var row; again: lookup row, "prices", "sword"; print "{row.gold} {data.prices.sword.gold}"; wait 1s; jump again)");
  LocalWorld world(folder);
  world.step(5);
  folder.write("config/data/prices.csv", "item,gold\nwood,1\nsword,7\n");
  world.reload(folder);
  world.step(20);
  EXPECT_THAT(world.log, ElementsAre("5 5", "7 7"));
}

}  // namespace
}  // namespace passerby::test
