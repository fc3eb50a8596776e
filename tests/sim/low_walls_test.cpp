#include <gmock/gmock.h>

#include "sim/battlefield.hpp"
#include "sim/walled_map.hpp"

namespace passerby::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// A barrier runs down column 3, between Ann and the dummy.
class Barrier : public Battlefield {
 protected:
  LocalPlayer& start_behind(char barrier) {
    for (std::string& row : ground) row[3] = barrier;
    draw_with_low_walls(folder, "field", ground,
                        {{"start", "start", {2, 2}}, {"npc", "", {4, 2}, {{"kind", "dummy"}}}});
    return start();
  }
};

TEST_F(Barrier, ALowWallStopsWalkingAndNeitherSkillsNorProjectiles) {
  LocalPlayer& ann = start_behind('~');
  ann.send(command::move(4, 2));
  EXPECT_EQ(ann.next_error(), "unreachable");
  ann.send(command::cast("zap", ann.see("Dummy").id()));
  world->step(2);
  EXPECT_EQ(damage_to_dummy(), 1);
  run_as(ann, R"(fire "arrow", 0)");
  ann.send(command::steer(1, 0));
  world->step(20);
  EXPECT_EQ(damage_to_dummy(), 2);
  EXPECT_EQ(squares::tile_of(world->object("Ann").position), (Tile{2, 2}));
}

TEST_F(Barrier, ALowWallThatWasOpenedIsLowAgainWhenItIsBlocked) {
  run_as(start_behind('~'), R"(
           unblock 3, 2; ifreachable 4, 2, over; return
    over:  block 3, 2; ifreachable 4, 2, done; ifsees_tile 4, 2, low; return
    low:   print "low"
    done:  return)");
  EXPECT_EQ(times_logged("low"), 1);
}

TEST_F(Barrier, ABlastThatIsAimedAtAWallStaysOnItsNearSide) {
  LocalPlayer& ann = start_behind('#');
  run_as(ann, R"(spawn_kind ref, "rat", 1, 2; enemies_near ref, 3, 3, 2; length n, ref; get ref, ref, 0
                 print "{n} {ref.name}")");
  EXPECT_EQ(times_logged("1 Rat"), 1);
}

TEST_F(Barrier, ABlastAtAWallFindsThoseOnItsNearSideWhomTheScriptCannotSee) {
  for (std::string& row : ground) row[8] = '#';
  LocalPlayer& ann = start_behind('#');
  run_as(ann, R"(spawn_kind ref, "rat", 9, 2; enemies_near ref, 5, 8, 2; length n, ref; get ref, ref, 0
                 print "{n} {ref.name}")");
  EXPECT_EQ(times_logged("1 Dummy"), 1);
}

TEST(LowWalls, CheckNamesAnNpcBehindAWallAndNotOneBehindACounter) {
  const GameFolder folder;
  draw_with_low_walls(folder, "shop", {".#...~."},
                      {{"start", "", {3, 0}}, {"npc", "Hermit", {0, 0}}, {"npc", "Merchant", {6, 0}}});
  EXPECT_THAT(folder.faults(), ElementsAre(HasSubstr("'Hermit' or talk to it, since a wall is in the way")));
}

TEST(LowWalls, AreMarkedInEveryWayThatWallsAreAndOverruleThem) {
  const GameFolder folder;
  folder.write("config/tiled.json", R"({"collision": {"low_layers": "water", "open_layers": "bridge"}})");
  folder.write("config/maps/all.tmx", R"(<map width="9" height="1" tilewidth="16" tileheight="16">
    <tileset firstgid="1" tilewidth="16" tileheight="16">
      <tile id="1"><properties><property name="low_wall" type="bool" value="true"/></properties></tile>
      <tile id="2" type="low_wall"><objectgroup><object width="32" height="16"/></objectgroup></tile>
      <tile id="3"><objectgroup><object width="16" height="16"/></objectgroup></tile>
    </tileset>
    <layer name="Things"><data encoding="csv">0,2,3,0,4,0,0,0,0</data></layer>
    <layer name="Water"><data encoding="csv">0,0,0,0,0,1,1,0,0</data></layer>
    <layer name="Bridge"><data encoding="csv">0,0,0,0,0,0,1,0,0</data></layer>
    <layer name="Collision"><data encoding="csv">0,0,0,0,0,1,0,0,1</data></layer>
    <objectgroup><object type="low_wall" x="112" width="16" height="16"/></objectgroup></map>)");
  const content::Game game = folder.load();
  const world::Terrain& terrain = game.content->maps.at("all").terrain;
  std::string drawn;
  terrain.area().for_each([&](Tile tile) {
    drawn += terrain.is_open(tile) ? '.' : terrain.is_low_wall(tile) ? '~' : '#';
  });
  EXPECT_EQ(drawn, ".~~~#~.~#");
}

TEST(LowWalls, ALayersNameMarksThemOnlyFromTheStartOfAWord) {
  const auto marks = [](const std::string& name) {
    const GameFolder folder;
    folder.write("config/maps/all.tmx", R"(<map width="2" height="1" tilewidth="16" tileheight="16">
      <tileset firstgid="1" tilewidth="16" tileheight="16"/>
      <layer name=")" + name + R"("><data encoding="csv">0,1</data></layer></map>)");
    return folder.load().content->maps.at("all").terrain.is_low_wall({1, 0});
  };
  for (const char* name : {"Low walls", "town_low_wall", "2low wall", "Yellow walls, low walls"})
    EXPECT_TRUE(marks(name)) << name;
  for (const char* name : {"Below walls", "below_wall", "Yellow walls", "Hollow wall", "Élow wall"})
    EXPECT_FALSE(marks(name)) << name;
}

}  // namespace
}  // namespace passerby::test
