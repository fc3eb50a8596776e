#include "sim/two_towns.hpp"

namespace passerby::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pair;

class ApiCalls : public TwoTowns {
 protected:
  void call(const std::string& handler) {
    folder.script("systems/desk/world", ".table notes; .var n; .api go, go; go: " + handler);
    world ? world->reload(folder) : gather();
    records::Order order;
    order.set_id(++orders_);
    order.mutable_call()->set_handler("go");
    world->order(order);
    world->step(10);
  }

  std::vector<std::pair<std::string, std::string>> outcomes() {
    world->step(10);
    std::vector<std::pair<std::string, std::string>> all;
    for (const records::OrderOutcome& each : std::exchange(world->outcomes, {}))
      all.emplace_back(each.code(), each.message());
    return all;
  }

 private:
  std::uint64_t orders_ = 0;
};

TEST_F(ApiCalls, AreAnsweredWithWhatTheHandlerReturns) {
  call("wait 100ms; return {n: [1]}");
  call(R"(set result, "sold out"; return failure)");
  EXPECT_THAT(outcomes(), ElementsAre(Pair("", R"({"result":{"n":[1]}})"), Pair("refused", "sold out")));
}

TEST_F(ApiCalls, OneThatDoesNotConfirmIsAnsweredByTheVerdictAllTheSame) {
  call(R"(put_row "notes", 1, {}; require_row "notes", 2; return "paid")");
  call(R"(put_row "notes", 1, {}; return "paid")");
  EXPECT_THAT(outcomes(), ElementsAre(Pair("refused", HasSubstr("there is no such row")),
                                      Pair("", R"({"result":"paid"})")));
}

TEST_F(ApiCalls, OneThatIsCutOffMayBeRepeatedOnlyIfItHasChangedNothing) {
  faults_are_meant = true;
  const auto may_be_repeated = Pair("interrupted", HasSubstr("nothing was changed"));
  const auto is_done = Pair("", HasSubstr(R"({"interrupted":)"));
  call(R"(list_rows n, "notes"; wait 1h)");
  call(R"(put_row "notes", 1, {}; wait 1h)");
  world->crash();
  EXPECT_THAT(outcomes(), ElementsAre(may_be_repeated, is_done));
  call(R"(put_row "notes", 1, {}; div n, 0)");
  call(R"(put_row "notes", 1, {}; confirm; div n, 0)");
  EXPECT_THAT(outcomes(), ElementsAre(may_be_repeated, is_done));
  call("wait 1h");
  std::filesystem::remove_all(folder.path("scripts/systems"));
  world->reload(folder);
  EXPECT_THAT(outcomes(), ElementsAre(may_be_repeated));
}

}  // namespace
}  // namespace passerby::test
