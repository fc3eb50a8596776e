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

}  // namespace
}  // namespace passerby::test
