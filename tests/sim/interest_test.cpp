#include <gtest/gtest.h>

#include "sim/bustle.hpp"

namespace passerby::test {
namespace {

/// By looking at every object in the zone. Nothing if the player is not in it.
std::optional<wire::View> brute_force_view(const sim::Zone& zone, std::uint32_t player) {
  const std::optional<sim::ObjectReport> viewer = zone.inspect(ObjectId{player});
  if (!viewer) return std::nullopt;
  wire::View view;
  view.set_tick(static_cast<std::uint32_t>(zone.census().tick.number));
  for (const sim::ObjectReport& object : zone.objects()) {
    if (squared_distance(viewer->position, object.position) > std::int64_t{6000} * 6000) continue;
    wire::Entity& entity = *view.add_objects();
    entity.set_id(static_cast<std::uint32_t>(object.id));
    entity.set_kind(world::name_of(object.kind));
    entity.set_name(object.name);
    entity.set_x(object.position.x / 1000.0);
    entity.set_y(object.position.y / 1000.0);
    entity.set_vx(object.velocity.x / 50.0);
    entity.set_vy(object.velocity.y / 50.0);
    if (object.kind == world::Kind::item) {
      entity.set_item("apple");
      entity.set_count(1);
    }
    const bool is_rat = object.name == "rat";
    if (is_rat) entity.set_npc_kind("rat");
    if (is_rat || object.kind == world::Kind::player) {
      wire::Vitals& vitals = *entity.mutable_vitals();
      vitals.set_hp(static_cast<std::int32_t>(object.hp));
      vitals.set_max_hp(is_rat ? 20 : 100);
      vitals.set_team(is_rat ? "rat" : "");
      vitals.set_dead(object.hp <= 0);
    }
  }
  return view;
}

TEST(Interest, EveryDecodedViewAgreesWithABruteForceOneAtEveryTick) {
  for (const Seed seed : {Seed{1}, Seed{2}, Seed{3}}) {
    Bustle bustle(seed);
    int views = 0;
    std::uint32_t most_jumps = 0;
    int deaths = 0;
    for (int tick = 0; tick < 1200; ++tick) {
      bustle.step();
      for (const LocalPlayer* player : bustle.players) {
        if (player->zone().empty()) continue;
        const auto truth = brute_force_view(bustle.world.zone(player->zone()), player->view.welcome().id());
        if (!truth) continue;
        ASSERT_TRUE(player->view.agrees_with(*truth)) << "seed " << raw(seed) << ", tick " << tick;
        ++views;
        deaths += player->view.self()->vitals().dead() ? 1 : 0;
        most_jumps = std::max(most_jumps, player->view.epoch());
      }
    }
    EXPECT_GT(views, 8000);
    EXPECT_GT(most_jumps, 3U);
    EXPECT_GT(deaths, 0);
    EXPECT_EQ(bustle.world.log, std::vector<std::string>{});
  }
}

TEST(Interest, LookGivesTheWholeViewOnceASecondAtMost) {
  const GameFolder folder;
  folder.map("town", open_ground(40, 1),
             {{"start", "", {0, 0}}, {"npc", "Near", {16, 0}}, {"npc", "Far", {17, 0}}});
  LocalWorld world(folder);
  LocalPlayer& ann = world.join("Ann");
  ann.send(command::look());
  const wire::View first = ann.next(Message::kView).view();
  EXPECT_EQ(first.objects_size(), 2);
  EXPECT_TRUE(ann.view.agrees_with(first));
  ann.send(command::look());
  EXPECT_EQ(ann.next(Message::kView).view().tick(), first.tick() + 20);
}

}  // namespace
}  // namespace passerby::test
