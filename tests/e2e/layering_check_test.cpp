#include <gmock/gmock.h>

#include "support/process.hpp"

namespace passerby::test {
namespace {

using testing::HasSubstr;

TEST(LayeringCheck, RejectsUpwardIncludesAndClocksInTheSimulation) {
  const TempDir tree;
  tree.write("protocol/a.hpp", "#include <string>\n#include \"base/ids.hpp\"\n");
  tree.write("server/script/b.cpp", "#include \"memory/text.hpp\"\n#include <world/terrain.hpp>\n");
  tree.write("server/sim/c.cpp", "#include <memory>\n#include <thread>\n#include \"../net/pace.hpp\"\n");
  Process check({source_dir() / "tests/lint/layering.sh", tree.path()});
  EXPECT_EQ(check.wait(), 1);
  EXPECT_EQ(std::ranges::count(check.err(), '\n'), 4);
  EXPECT_THAT(check.err(), testing::AllOf(HasSubstr("a.hpp:2"), HasSubstr("b.cpp:2"), HasSubstr("c.cpp:2"),
                                          HasSubstr("c.cpp:3")));
}

TEST(LayeringCheck, HoldsFeaturesToTheirListAndKeepsTheCoreFromThem) {
  const TempDir tree;
  tree.write("protocol/a.hpp", "");
  tree.write("server/sim/features.txt", "# A comment.\nitems\nshops items\nloot shops fish\nfish loot\n");
  tree.write("server/sim/features/shops/fine.cpp",
             "#include \"sim/core/hooks.hpp\"\n#include \"sim/features/items/deal.hpp\"\n");
  tree.write("server/sim/features/shops/config.cpp", "#include \"content/loading.hpp\"\n");
  tree.write("server/sim/features/loot/b.cpp",
             "#include \"sim/features/items/deal.hpp\"\n#include \"sim/core/core.hpp\"\n");
  tree.write("server/sim/core/c.cpp", "#include \"sim/features/items/deal.hpp\"\n");
  Process check({source_dir() / "tests/lint/layering.sh", tree.path()});
  EXPECT_EQ(check.wait(), 1);
  EXPECT_EQ(std::ranges::count(check.err(), '\n'), 4);
  EXPECT_THAT(check.err(), testing::AllOf(HasSubstr("features.txt:4"), HasSubstr("b.cpp:1"),
                                          HasSubstr("b.cpp:2"), HasSubstr("c.cpp:1")));
}

}  // namespace
}  // namespace passerby::test
