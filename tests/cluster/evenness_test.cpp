#include <gmock/gmock.h>

#include "support/cluster.hpp"
#include "support/game_folder.hpp"

namespace passerby::test {
namespace {

TEST(Evenness, EachZoneThatIsHandedOverBringsTheSharesCloser) {
  const GameFolder folder;
  for (const char* map : {"m1", "m2", "m3", "m4", "m5"})
    folder.map(map, {".#"}, {{"start", "start", {0, 0}}});
  folder.settings(R"({"start_map": "m1"})");
  Cluster cluster;
  const auto times_logged = [&](const std::string& node, const std::string& part) {
    const std::string log = cluster[node].err();
    int count = 0;
    for (std::size_t at = log.find(part); at != std::string::npos; at = log.find(part, at + 1)) ++count;
    return count;
  };
  const auto await_shares = [&](int share) {
    await("even shares", [&] {
      return std::ranges::all_of(cluster.nodes, [&](const auto& node) {
        return times_logged(node.first, "took over") - times_logged(node.first, "handed over") == share;
      });
    });
  };
  for (const char* node : {"a", "b"}) cluster.start(node, folder.path());
  await_shares(3);
  // Now two nodes see the same gap.
  cluster.start("c", folder.path());
  await_shares(2);
  EXPECT_EQ(times_logged("a", "handed over"), 4);
  EXPECT_EQ(times_logged("b", "handed over"), 1);
  EXPECT_EQ(times_logged("c", "handed over"), 0);
}

}  // namespace
}  // namespace passerby::test
