#include <gmock/gmock.h>

#include <filesystem>

#include "support/game_folder.hpp"

namespace passerby::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

class NoEffect : public testing::Test {
 protected:
  void SetUp() override {
    folder.map("town", {"..."}, {});
    folder.script("idle", ".param roam, 1; wait 1s");
  }

  std::vector<std::string> faults_of_layers(const std::string& layers) {
    folder.write("config/maps/a.tmx",
                 R"(<map width="1" height="1" tilewidth="16" tileheight="16">)" + layers + "</map>");
    return folder.faults();
  }

  GameFolder folder;
};

TEST_F(NoEffect, AKindIsUnknownAlsoInAGameThatHasNone) {
  for (const char* class_name : {"spawn", "npc"}) {
    const GameFolder game;
    game.map("town", {"."}, {{class_name, "", {0, 0}, {{"kind", "nosuch"}}}});
    EXPECT_THAT(game.faults(), ElementsAre(HasSubstr("error: unknown kind 'nosuch'")));
    game.write("config/npcs.json", "{}");
    EXPECT_THAT(game.faults(), ElementsAre(HasSubstr("error: unknown kind 'nosuch'")));
    game.write("config/npcs.json", "{");
    EXPECT_THAT(game.faults(), ElementsAre(HasSubstr("not valid JSON")));
    game.write("config/npcs.json", "{}");
    game.write("config/tiled.json", R"({"properties": {"kind": []}, "classes": {"spawn": []}})");
    EXPECT_THAT(game.faults(), IsEmpty());
  }
}

TEST_F(NoEffect, AFileThatNothingReads) {
  for (const auto& [file, why] : std::initializer_list<std::pair<std::string, const char*>>{
           {"config/recipes.json", "config/ has only art.json, guild_ranks.json, items.json"},
           {"config/recipes.txt", "config/ has only art.json"},
           {"config/recipes", "config/ has only art.json"},
           {"config/license.json", "config/ has only art.json"},
           {"config/maps/inside/desktop.tmx", "a map lies in config/maps/ itself"},
           {"config/readme.npc", "a script lies below scripts/"},
           {"config/item.json", "did you mean 'items'?"},
           {"config/Items.JSON", "only config/items.json"},
           {"config/items.json.txt", "only config/items.json"},
           {"config/items.yaml", "only config/items.json"},
           {"config/more/npcs.json", "only config/npcs.json"},
           {"config/data/prices.xlsx", "a data file lies in"},
           {"config/maps/shops.json", "only config/shops.json"},
           {"config/maps/notes.json", "no map names it"},
           {"config/maps/inside/inn.tmx", "a map lies in config/maps/ itself"},
           {"config/maps/inn.TMX", "a map lies in config/maps/ itself"},
           {"config/inn.tmj", "a map lies in config/maps/ itself"},
           {"config/smith.npc", "a script lies below scripts/"},
           {"scripts/smith.ncp", "ends in '.npc'"},
           {"scripts/smith", "ends in '.npc'"},
           {"scripts/items.json", "only config/items.json"},
           {"server.json", "only config/server.json"},
           {"smith.npc", "a script lies below scripts/"},
           {"Scripts/smith.npc", "a script lies below scripts/"},
           {"npcs/smith.npc", "a script lies below scripts/"},
           {"src/town/smith.npc", "a script lies below scripts/"},
           {"levels/inn.tmx", "a map lies in config/maps/ itself"},
           {"maps/inn.tmx", "a map lies in config/maps/ itself"}}) {
    const GameFolder game;
    game.map("town", {"."}, {});
    game.write(file, "{}");
    EXPECT_THAT(game.faults(),
                ElementsAre(AllOf(StartsWith(file + ":1:1: warning: this is passed over"), HasSubstr(why))));
  }
}

TEST_F(NoEffect, ButNotArtNotesOrWhatAMapNames) {
  for (const char* file :
       {"package.json", "docs/items.json", "scripts/README.md", "config/CREDITS.txt",
        "config/art/people.aseprite", "config/maps/spare.tsx", "config/items.json.bak", "config/desktop.ini",
        "config/LICENSE-MIT", "config/art/palette.txt", "scripts/LICENSE", "scripts/Thumbs.db"})
    folder.write(file, "{}");
  folder.write("config/sets/tiles.json", R"({"type": "tileset"})");
  EXPECT_THAT(faults_of_layers(R"(<tileset firstgid="1" source="../sets/tiles.json"/>)"), IsEmpty());
}

TEST_F(NoEffect, NorWhatIsBuiltLinkedOrAnotherGames) {
  for (const char* file :
       {"build/a.npc", "data/a.npc", "web/node_modules/a.npc", ".old/a.npc", "src/.old/a.npc",
        "tests/cases/a.npc", "tests/game/config/maps/a.tmx", "shared/a.npc"})
    folder.write(file, "");
  std::filesystem::create_directory_symlink("../shared",
                                            std::filesystem::path(folder.path()) / "scripts/shared");
  EXPECT_THAT(folder.faults(), IsEmpty());
}

TEST_F(NoEffect, AnObjectsClassOrProperty) {
  folder.write("config/npcs.json", R"({"rat": {}})");
  for (const auto& [object, why] : std::initializer_list<std::pair<MapObject, const char*>>{
           {{"protal", "", {0, 0}}, "the class 'protal' does nothing; did you mean 'portal'?"},
           {{"monster", "", {0, 0}}, R"(the class 'monster' does nothing; if it is not for the server)"},
           {{"", "", {0, 0}, {{"script", "idle"}}}, "'script' does nothing, since this object has no class"},
           {{"npcs", "", {0, 0}, {{"kind", "rat"}}}, "on the unknown class 'npcs'; did you mean 'npc'?"},
           {{"npc", "", {0, 0}, {{"scirpt", "idle"}}}, "did you mean 'script'?"},
           {{"npc", "", {0, 0}, {{"count", "3"}}}, "'count' does nothing on an object of the class 'npc'"},
           {{"npc", "", {0, 0}, {{"script", "idle"}, {"hp", "3"}}},
            "the script 'idle' has no parameter 'hp'"},
           {{"npc", "", {0, 0}, {{"script", "idle"}, {"roam", "3"}, {"Roam", "4"}}}, "'roam' is given twice"},
           {{"spawn", "", {0, 0}, {{"kind", "rat"}, {"cuont", "3"}}}, "did you mean 'count'?"},
           {{"area", "", {0, 0}, {{"pvp", "true"}}}, "'pvp' does nothing"},
           {{"area", "", {9, 9}}, "it is off the map"},
           {{"start", "", {0, 0}, {{"script", "idle"}}}, "'script' does nothing"},
           {{"portal", "", {0, 0}, {{"to", "spot"}, {"x", "1"}}}, "'x' does nothing beside 'to'"},
           {{"", "", {0, 0}, {{"colides", "true"}}}, "did you mean 'collides'?"},
           {{"", "", {0, 0}, {{"solid", "very"}}}, "unless it is true or false"}}) {
    folder.map("town", {"..."}, {object, {"", "spot", {2, 0}, {{"locked", "true"}}}});
    EXPECT_THAT(folder.faults(), ElementsAre(AllOf(HasSubstr("warning"), HasSubstr(why))));
  }
}

TEST_F(NoEffect, APropertyThatIsFalseOrEmptyOnlyIfItIsMisspelt) {
  folder.script("guard", ".param hostile, 1; wait 1s");
  const auto faults_of = [&](const std::string& class_name, const std::string& properties) {
    return faults_of_layers(R"(<objectgroup><object x="8" y="8" type=")" + class_name + R"("><properties>)" +
                            properties + "</properties></object></objectgroup>");
  };
  const std::string guard = R"(<property name="script" value="guard"/>)";
  for (const char* value : {R"(type="bool" value="false")", R"(value="")"}) {
    const auto named = [&](const std::string& name) {
      return "<property name=\"" + name + "\" " + value + "/>";
    };
    EXPECT_THAT(faults_of("npc", guard + named("hostle")),
                testing::Contains(HasSubstr("did you mean 'hostile'?")));
    EXPECT_THAT(faults_of("", named("colides")), ElementsAre(HasSubstr("did you mean 'collides'?")));
    EXPECT_THAT(faults_of("npc", guard + named("hostile") + named("shiny")),
                testing::Not(testing::Contains(HasSubstr("has no parameter"))));
    EXPECT_THAT(faults_of("", named("collides") + named("locked")), IsEmpty());
  }
}

TEST_F(NoEffect, WhatIsRepeatedIsNamedOnceAndWhatIsIgnoredNotAtAll) {
  folder.map("town", {"..."}, {{"chest", "", {0, 0}}, {"chest", "", {1, 0}}}, {{"music", "harp"}});
  EXPECT_THAT(folder.faults(), testing::UnorderedElementsAre(HasSubstr("the class 'chest'"),
                                                             HasSubstr("'music' does nothing on a map")));
  folder.write("config/tiled.json", R"({"ignore": ["Chest", "music"]})");
  EXPECT_THAT(folder.faults(), IsEmpty());
}

TEST_F(NoEffect, OneOfTwoThatClaimTheSameThing) {
  folder.map("town", {"..."}, {{"start", "", {0, 0}}, {"start", "", {1, 0}}});
  EXPECT_THAT(folder.faults(), ElementsAre(HasSubstr("only a map's first start counts")));
  folder.map("town", {"..."}, {{"portal", "", {0, 0}, {{"to", "x"}}}, {"", "x", {1, 0}}, {"", "x", {2, 0}}});
  EXPECT_THAT(folder.faults(), ElementsAre(HasSubstr("not to its namesake")));
  for (const char* name : {"town", "inn"}) folder.map(name, {"."}, {{"start", "", {0, 0}}});
  EXPECT_THAT(folder.faults(), ElementsAre(HasSubstr("nobody starts here, since the map 'inn' comes first")));
  folder.settings(R"({"start_map": "town"})");
  EXPECT_THAT(folder.faults(), IsEmpty());
}

TEST_F(NoEffect, ALayersNameClassOrProperty) {
  EXPECT_THAT(faults_of_layers(R"(<objectgroup name="Colision"/>)"),
              ElementsAre(HasSubstr("did you mean 'collision'?")));
  EXPECT_THAT(faults_of_layers(R"(<group name="Collision"><objectgroup name="rocks"/></group>)"),
              ElementsAre(HasSubstr("only its own name counts")));
  EXPECT_THAT(faults_of_layers(R"(<objectgroup class="npc"/>)"),
              ElementsAre(HasSubstr("does nothing on a layer")));
  folder.write("config/tiled.json", R"({"collision": {"layers": ["collision", "watr"]}})");
  EXPECT_THAT(
      faults_of_layers(R"(<objectgroup name="Water"/>)"),
      testing::Contains(AllOf(StartsWith("config/tiled.json"), HasSubstr("'watr'; did you mean 'water'?"))));
}

TEST_F(NoEffect, AFieldOfADefinitionOrASetting) {
  struct Idle {
    std::string file;
    const char* text;
    const char* why;
  };
  for (const auto& [file, text, why] : std::initializer_list<Idle>{
           {"items", R"({"a": {"cooldown": "1s"}})", R"("cooldown" does nothing without a script)"},
           {"items", R"({"a": {"script": "worn"}})", R"("script" does nothing without "equip")"},
           {"statuses", R"({"a": {"interval": "1s"}})", R"("interval" does nothing without a script)"},
           {"statuses", R"({"a": {"script": "worn"}})", R"(without an "interval")"},
           {"skills", R"({"a": {"target": "self", "range": 3}})", R"("range" does nothing)"},
           {"npcs", R"({"a": {"hp": 5, "stats": {"max_hp": 6}}})", "replaces the 'max_hp'"},
           {"npcs", R"({"a": {"stats": {"sight": 99}}})", "'sight' is kept between 0 and 64"},
           {"personalities", R"({"a": {"params": {"roam": 2}}})", "does nothing in the script 'worn'"},
           {"server", R"({"max_npcs": 5, "prewarm_npcs": 6})", "only 5 are made ready"}}) {
    folder.script("worn", R"(.param roam, "far"; .on equip, go; .on pulse, go; go: return)");
    folder.write("config/" + file + ".json", text);
    EXPECT_THAT(folder.faults(),
                ElementsAre(AllOf(StartsWith("config/" + file), HasSubstr("warning"), HasSubstr(why))));
    folder.write("config/" + file + ".json", "{}");
  }
}

TEST_F(NoEffect, AHandlerThatItsOwnerIsNeverToldOf) {
  folder.script("a", ".on login, go; .on talk, go; go: return");
  folder.map("town", {"."}, {{"npc", "", {0, 0}, {{"script", "a"}}}});
  EXPECT_THAT(folder.faults(),
              ElementsAre(HasSubstr("a.npc:1:5: warning: this never runs, since 'login' is raised only on")));
  folder.settings(R"({"player_script": "a"})");
  EXPECT_THAT(folder.faults(), IsEmpty());
}

TEST_F(NoEffect, AnItemsMainFiberBesideAnIncludedHandler) {
  folder.write("config/items.json", R"({"apple": {"script": "apple"}})");
  folder.script("food", ".on use, eat; eat: return");
  folder.script("apple", "print 1");
  EXPECT_THAT(folder.faults(), IsEmpty());
  folder.script("apple", R"(print 1; .include "food")");
  EXPECT_THAT(folder.faults(),
              ElementsAre(StartsWith("scripts/apple.npc:1:1: warning: this is no main fiber")));
}

TEST_F(NoEffect, AScriptThatNothingNames) {
  folder.script("part", "");
  folder.script("lib/spare", "");
  folder.script("a", R"(.include "part")");
  folder.settings(R"({"player_script": "a"})");
  EXPECT_THAT(folder.load().unused_scripts(), ElementsAre(testing::EndsWith("scripts/idle.npc")));
}

}  // namespace
}  // namespace passerby::test
