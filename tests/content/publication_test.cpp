#include <gmock/gmock.h>
#include <passerby/catalogue/v1/catalogue.pb.h>

#include "support/game_folder.hpp"

namespace passerby::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::UnorderedElementsAre;

class Published : public testing::Test {
 protected:
  void SetUp() override {
    for (const std::string name : {"ground", "marks", "tree", "frame", "boss", "sky"})
      folder.write("config/maps/" + name + ".png", std::string(signature) + name);
    folder.write("config/maps/props.tsx", R"(<tileset tilewidth="16" tileheight="16">
        <tile id="0"><image source="tree.png"/><animation><frame tileid="1" duration="9"/></animation></tile>
        <tile id="1"><image source="frame.png"/></tile><tile id="2"><image source="boss.png"/></tile></tileset>)");
    folder.write("config/maps/hidden.tx", R"(<template><tileset firstgid="1" source="props.tsx"/>
        <object gid="3" visible="0"/></template>)");
    folder.write("config/maps/hidden.tj",
                 R"({"type": "template", "object": {"type": "portal", "visible": false}})");
  }

  /// Tile 1 is of `ground` and 2 of `marks`, and 3 to 5 are the props.
  void publish(const std::string& layers) {
    folder.write("config/maps/a.tmx", R"(<map width="4" height="1" tilewidth="16" tileheight="16">
        <tileset firstgid="1" tilewidth="16" tileheight="16"><image source="ground.png"/></tileset>
        <tileset firstgid="2" tilewidth="16" tileheight="16"><image source="marks.png"/></tileset>
        <tileset firstgid="3" source="props.tsx"/>)" +
                                          layers + "</map>");
    game = folder.load();
    images.clear();
    for (const auto& [address, file] : game.publication->files) {
      if (address.ends_with(".scene")) {
        scene.ParseFromString(file.bytes);
      } else if (address.ends_with(".png")) {
        images.push_back(file.bytes.substr(signature.size()));
      }
    }
  }

  static std::string portal(int x, const std::string& attributes) {
    return "<object x=\"" + std::to_string(x * 16) + "\" " + attributes +
           R"(><properties><property name="x" value="0"/><property name="y" value="0"/></properties></object>)";
  }

  static constexpr std::string_view signature = "\x89PNG\r\n\x1a\n";
  GameFolder folder;
  content::Game game;
  catalogue::v1::Scene scene;
  std::vector<std::string> images;
};

TEST_F(Published, NothingThatIsHiddenInAnyWayNorItsArt) {
  const std::string all =
      R"(<layer><data encoding="csv">0,2,0,0</data></layer><imagelayer><image source="sky.png"/></imagelayer>
                             <objectgroup><object gid="5"/>)" +
      portal(1, R"(class="portal")") + "</objectgroup>";
  for (
      const std::string& layers : std::vector<std::string>{
          R"(<group visible="0"><group>)" + all + "</group></group>",
          R"(<group opacity="0">)" + all + "</group>", R"(<group tintcolor="#00ffffff">)" + all + "</group>",
          R"(<objectgroup><object gid="5" visible="0"/><object gid="5" opacity="0"/><object template="hidden.tx"/>)" +
              portal(1, R"(class="portal" visible="0")") + portal(2, R"(template="hidden.tj")") +
              "</objectgroup>"}) {
    publish(layers);
    EXPECT_THAT(scene.layers(), IsEmpty()) << layers;
    EXPECT_THAT(scene.portals(), IsEmpty()) << layers;
    EXPECT_THAT(scene.tilesets(), IsEmpty()) << layers;
    EXPECT_THAT(images, IsEmpty()) << layers;
    EXPECT_THAT(game.content->maps.at("a").portals, Not(IsEmpty())) << layers;
  }
  publish(all);
  EXPECT_EQ(scene.layers_size(), 3);
  EXPECT_EQ(scene.portals_size(), 1);
  EXPECT_THAT(images, UnorderedElementsAre("marks", "sky", "boss"));
}

TEST_F(Published, AnObjectMayShowWhatItsTemplateHides) {
  publish(R"(<objectgroup><object template="hidden.tx" visible="1"/></objectgroup>)");
  EXPECT_THAT(images, ElementsAre("boss"));
}

TEST_F(Published, OnlyTheTilesThatAreShownWithTheirFrames) {
  publish(R"(<layer><data encoding="csv">1,1,3,1</data></layer>)");
  EXPECT_THAT(images, UnorderedElementsAre("ground", "tree", "frame"));
  ASSERT_EQ(scene.tilesets_size(), 2);
  EXPECT_EQ(scene.tilesets(1).first_gid(), 3U);
}

TEST_F(Published, AnNpcsLookAndNotItsPlace) {
  folder.write("config/npcs.json", R"({"ogre": {"name": "Ogre"}})");
  publish(R"(<objectgroup><object id="7" class="npc" gid="5" x="32" y="16">
             <properties><property name="kind" value="ogre"/></properties></object></objectgroup>)");
  const catalogue::v1::Prop& prop = scene.layers(0).props(0);
  EXPECT_EQ(prop.npc(), "Ogre");
  EXPECT_FALSE(prop.has_top_left() || prop.has_top_right() || prop.has_bottom_left());
}

TEST_F(Published, NoModifierOfAStatThatNobodyIsShown) {
  folder.write("config/stats.json", R"({"attack": {}, "curse": {"shown": "nobody"}})");
  folder.write("config/items.json", R"({"ring": {"equip": "hand", "stats": {"attack": 1, "curse": 9}}})");
  publish("");
  EXPECT_THAT(game.publication->catalogue, testing::AllOf(HasSubstr("attack"), Not(HasSubstr("curse"))));
}

TEST_F(Published, TintsMultiplyAndTheirAlphaFades) {
  publish(
      R"(<group tintcolor="#33ff8000"><layer tintcolor="#80ffff"><data encoding="csv">1,1,1,1</data></layer></group>)");
  EXPECT_EQ(scene.layers(0).tint(), "#808000");
  EXPECT_DOUBLE_EQ(scene.layers(0).opacity(), 0.2);
}

}  // namespace
}  // namespace passerby::test
