// The store's indexes against a plain sorted list, on both databases.
#include <gmock/gmock.h>

#include "base/random.hpp"
#include "sim/core/scripting/packed_value.hpp"
#include "store/either_store.hpp"
#include "support/stored_characters.hpp"

namespace passerby::store {
namespace {

using records::RowQuery;
using script::Literal;

class StoredRows : public EitherStore {
 protected:
  /// In the order of the index: by team, the most points first, and then by key.
  using Place = std::tuple<std::string, std::int64_t, std::int64_t>;

  StoredRows() {
    index.set_table("scores");
    index.add_fields("team");
    index.add_fields("-points");
  }

  void change_at_random(int changes, int percent_deleted) {
    const std::array<std::string, 4> teams{"", "a", std::string("a\0b", 3), "é"};
    records::Commit commit;
    for (; changes > 0; --changes) {
      const std::int64_t key = random.between(-3000, 3000);
      records::Step& step = *commit.add_transactions()->add_steps();
      step.set_table("scores");
      step.mutable_key()->set_integer(key);
      step.set_remove(true);
      places.erase(key);
      if (random.between(1, 100) <= percent_deleted) continue;
      const auto& [team, points, same] =
          places[key] = {teams[random.between(0, 3)], random.between(-50, 50) << 40, key};
      *step.mutable_put() = sim::pack(Literal::Fields{{"team", team}, {"points", -points}}).record();
    }
    test::commit_as_operator(*store, commit);
  }

  /// Gives whether more is left.
  bool do_chores(bool wants_index) {
    records::Commit commit;
    commit.mutable_chores();
    if (wants_index) *commit.mutable_chores()->add_indexes() = index;
    test::commit_as_operator(*store, commit);
    records::Query round;
    *round.mutable_round() = commit.chores();
    return store->answer(round).letters().has_chores();
  }

  records::Answer::Rows ask(RowQuery::Kind kind, const std::function<void(RowQuery&)>& amend) {
    records::Query query;
    query.mutable_rows()->set_kind(kind);
    query.mutable_rows()->set_table("scores");
    query.mutable_rows()->set_limit(200);
    *query.mutable_rows()->mutable_index() = index;
    amend(*query.mutable_rows());
    return store->answer(query).rows();
  }

  void expect_agreement() {
    std::vector<Place> sorted;
    for (const auto& [key, place] : places) sorted.push_back(place);
    std::ranges::sort(sorted);
    std::vector<std::int64_t> listed;
    for (std::string after;;) {
      const auto page = ask(RowQuery::KIND_LIST, [&](RowQuery& query) { query.set_after(after); });
      if (page.rows().empty()) break;
      for (const records::Row& row : page.rows()) listed.push_back(row.key().integer());
      after = *page.cursors().rbegin();
    }
    ASSERT_EQ(listed.size(), sorted.size());
    for (std::size_t place = 0; place < sorted.size(); ++place) {
      const std::int64_t key = std::get<2>(sorted[place]);
      ASSERT_EQ(listed[place], key);
      if (place % 97 != 0) continue;
      ASSERT_EQ(
          ask(RowQuery::KIND_RANK, [&](RowQuery& query) { query.mutable_key()->set_integer(key); }).number(),
          place + 1);
    }
    const auto in_team_with_points = [](RowQuery& query) {
      query.add_match()->set_text("a");
      query.mutable_least()->set_integer(0);
    };
    EXPECT_EQ(ask(RowQuery::KIND_COUNT, in_team_with_points).number(),
              std::ranges::count_if(sorted, [](const Place& each) {
                return std::get<0>(each) == "a" && std::get<1>(each) <= 0;
              }));
  }

  std::unique_ptr<Store> store = open();
  records::Index index;
  Random random{Seed{1}};
  std::map<std::int64_t, Place> places;
};

ON_EITHER_STORE(StoredRows);

TEST_P(StoredRows, AnIndexIsRightThoughRowsChangeWhileItIsBuiltAndAfterwards) {
  change_at_random(7000, 0);
  int parts = 0;
  for (; do_chores(true); ++parts) {
    EXPECT_TRUE(ask(RowQuery::KIND_COUNT, [](RowQuery&) {}).must_wait());
    change_at_random(300, 20);
  }
  EXPECT_GT(parts, 2);
  expect_agreement();
  change_at_random(5000, 97);
  expect_agreement();
}

TEST_P(StoredRows, OneThatIsNoLongerDeclaredGoesAndCanComeBack) {
  do_chores(true);
  change_at_random(100, 0);
  EXPECT_FALSE(do_chores(false));
  EXPECT_TRUE(ask(RowQuery::KIND_COUNT, [](RowQuery&) {}).must_wait());
  change_at_random(100, 50);
  EXPECT_FALSE(do_chores(true));
  expect_agreement();
}

}  // namespace
}  // namespace passerby::store
