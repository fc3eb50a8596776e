#include "world/registry.hpp"

#include <gtest/gtest.h>

#include <deque>
#include <map>
#include <set>

#include "support/property.hpp"

namespace passerby::world {
namespace {

using test::any_between;

class Bench {
 public:
  explicit Bench(memory::Pages pages = {256}) : pool_(pages), arena_(pool_, pages) {}

  memory::Text text(std::string_view name) {
    return memory::Text::make(arena_, name).value_or(memory::Text());
  }

  /// Null if it is refused.
  ObjectHead* add(std::string_view name, Vec position = {}, Kind kind = Kind::npc) {
    ObjectHead& object = objects_.emplace_back(kind);
    object.name = text(name);
    return registry.add(object, position) ? &object : nullptr;
  }

  std::vector<ObjectId> all_named(std::string_view name) const {
    std::vector<ObjectId> ids;
    for (const ObjectHead* next = registry.names().find(name); next != nullptr;
         next = NameTable::next_namesake(*next)) {
      ids.push_back(next->id);
    }
    return ids;
  }

 private:
  memory::Pool pool_;
  memory::Arena arena_;
  std::deque<ObjectHead> objects_;

 public:
  Registry registry{arena_, Seed{3}, 4};
};

/// Short and long, empty and not, and few enough to repeat.
std::string any_name() {
  const auto stem = *rc::gen::element<std::string>("", "wolf", "路人", "a name longer than a slot holds ");
  const int number = any_between(0, 25);
  return number == 0 ? stem : stem + std::to_string(number);
}

TEST(Registry, AgreesWithAMapOfNamesThroughAddsRenamesAndRemovals) {
  test::for_all([] {
    Bench bench;
    Registry& registry = bench.registry;
    std::map<std::string, std::set<ObjectId>> model;
    std::map<ObjectId, Vec> places;
    std::vector<ObjectId> gone;
    for (int step = 0; step < 200; ++step) {
      const int action = places.empty() ? 0 : any_between(0, 5);
      const std::string name = any_name();
      if (action <= 2) {
        const ObjectId id = bench.add(name, {step, -step})->id;
        model[name].insert(id);
        places[id] = {step, -step};
        continue;
      }
      ObjectHead& object = *registry.find(
          std::next(places.begin(), any_between<int>(0, static_cast<int>(places.size()) - 1))->first);
      const std::string old_name(object.name.view());
      if (action == 3) {
        registry.rename(object, bench.text(name));
        model[old_name].erase(object.id);
        model[name].insert(object.id);
      } else if (action == 4) {
        registry.retire(object);
        RC_ASSERT(registry.find(object.id) == nullptr);
        registry.restore(object);
        const Registry::Renaming done = registry.rename(object, bench.text(name));
        RC_ASSERT(registry.rename(object, done.old_name, done.old_neighbour).namesakes_passed == 0U);
      } else {
        registry.retire(object);
        model[old_name].erase(object.id);
        places.erase(object.id);
      }
      registry.remove_retired([](ObjectHead&) { return true; },
                              [&](const ObjectHead& removed) { gone.push_back(removed.id); });
    }

    for (const auto& [name, ids] : model)
      RC_ASSERT((bench.all_named(name) == std::vector(ids.begin(), ids.end())));
    RC_ASSERT(registry.columns().size() == places.size());
    for (const auto& [id, place] : places)
      RC_ASSERT((registry.columns().position[registry.find(id)->row] == place));
    for (const ObjectId id : gone) RC_ASSERT(registry.find(id) == nullptr);
  });
}

TEST(Registry, LookupsStayShortAmongAHundredThousandLikeNames) {
  Bench bench({1024});
  for (int number = 0; number < 100'000; ++number)
    ASSERT_NE(bench.add("npc" + std::to_string(number)), nullptr);
  EXPECT_LT(bench.registry.names().mean_probes(), 1.5);
  EXPECT_EQ(bench.all_named("npc99999").size(), 1U);
  EXPECT_TRUE(bench.all_named("npc100000").empty());
}

TEST(Registry, ARefusalLeavesEverythingFindable) {
  Bench bench({6});
  std::size_t added = 0;
  while (bench.add("wolf") != nullptr) ++added;
  EXPECT_GT(added, 100U);
  EXPECT_EQ(bench.all_named("wolf").size(), added);
  EXPECT_EQ(bench.registry.columns().size(), added);
}

TEST(Registry, AReusedSlotDoesNotAnswerToItsOldId) {
  Bench bench;
  std::vector<ObjectId> old_ids;
  for (int round = 0; round < 300; ++round) {
    ObjectHead* object = bench.add("mayfly");
    for (const ObjectId id : old_ids) ASSERT_EQ(bench.registry.find(id), nullptr);
    old_ids.push_back(object->id);
    bench.registry.retire(*object);
    bench.registry.remove_retired([](ObjectHead&) { return true; }, [](ObjectHead&) {});
  }
}

TEST(Registry, APlayerCannotPoseAsAnNpc) {
  Bench bench;
  const ObjectHead* player = bench.add("Bran", {}, Kind::player);
  const ObjectHead* npc = bench.add("Bran");
  EXPECT_EQ(bench.registry.names().find(std::string_view("Bran")), npc);
  EXPECT_EQ(bench.registry.player_names().find(std::string_view("Bran")), player);
}

TEST(PearsonHash, DependsOnTheSeed) {
  EXPECT_NE(PearsonHash(Seed{1})("Bran"), PearsonHash(Seed{2})("Bran"));
}

}  // namespace
}  // namespace passerby::world
