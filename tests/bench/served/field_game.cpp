#include "bench/served/field_game.hpp"

#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <numbers>

#include "base/names.hpp"
#include "store/data_folder.hpp"
#include "store/sqlite/sqlite_store.hpp"
#include "support/stored_characters.hpp"

namespace passerby::bench {
const char* const wanderers_script = R"(
.var to_x
.var to_y
.var someone
.var self.met
turn:  nearest_player someone, 6
       iffail pick
       add self.met, 1
pick:  random to_x, -5, 5
       random to_y, -5, 5
       add to_x, x
       add to_y, y
       ifblocked to_x, to_y, pick
       walk to_x, to_y
       jump turn
)";

namespace {

constexpr int plot = 20;

/// So that about 50 objects are in a view, near the edges too.
int side_for(std::size_t objects) {
  constexpr double view_tiles = std::numbers::pi * 16 * 16;
  const double side = std::sqrt(static_cast<double>(objects) * view_tiles / 52);
  return std::max(static_cast<int>(std::lround(side / plot)), 1) * plot;
}

/// One building of 40 tiles on each plot of 400.
test::Drawing buildings(int side, Random& random) {
  test::Drawing drawing = test::open_ground(side, side);
  for (int top = 0; top < side; top += plot) {
    for (int left = 0; left < side; left += plot) {
      const std::int64_t width = std::array{4, 5, 8, 10}[random.between(0, 3)];
      const std::int64_t height = 40 / width;
      const std::int64_t x = left + random.between(1, plot - 1 - width);
      const std::int64_t y = top + random.between(1, plot - 1 - height);
      for (std::int64_t row = y; row < y + height; ++row) drawing[row].replace(x, width, width, '#');
    }
  }
  return drawing;
}

Tile any_open_tile(const test::Drawing& drawing, Random& random) {
  const auto last = static_cast<std::int64_t>(drawing.size()) - 1;
  while (true) {
    const Tile tile{static_cast<std::int32_t>(random.between(0, last)),
                    static_cast<std::int32_t>(random.between(0, last))};
    if (drawing[tile.y][tile.x] != '#') return tile;
  }
}

}  // namespace

FieldGame FieldGame::for_players(std::size_t players) {
  Random random(Seed{1});
  return {players, 2 * players, buildings(side_for(3 * players), random)};
}

void FieldGame::write(const test::GameFolder& folder) const {
  Random random(Seed{2});
  std::vector<test::MapObject> objects;
  while (objects.size() < npcs) {
    objects.push_back({"npc",
                       fmt::format("npc{}", objects.size()),
                       any_open_tile(ground, random),
                       {{"script", "wanderer"}}});
  }
  folder.map("field", ground, objects);
  folder.script("wanderer", wanderers_script);
  nlohmann::json all_settings{{"ticket_secret", ticket_secret}, {"max_players", players}};
  all_settings.update(settings);
  folder.settings(all_settings.dump());

  store_bots(folder, players, [&](std::size_t) {
    return sim::Place{"field", squares::centre_of(any_open_tile(ground, random))};
  });
}

void store_bots(const test::GameFolder& folder, std::size_t bots,
                const std::function<sim::Place(std::size_t bot)>& place_of) {
  const store::DataFolder data_folder(folder.path("data"));
  const std::unique_ptr<store::Store> store = store::open_sqlite(data_folder.database_path());
  records::Commit commit;
  for (std::size_t bot = 0; bot < bots; ++bot) {
    const std::string name = tools::SwarmPlan().name_of(bot);
    const auto identity =
        store->create_account({{name, name_key(name)}, "", tools::SwarmPlan::ticket_subject(name)});
    if (!identity) throw std::runtime_error("two bots have one name");
    records::Character& character = *commit.add_characters();
    character.set_id(raw(identity->character));
    *character.mutable_place() = sim::to_record(place_of(bot));
  }
  test::commit_as_operator(*store, commit);
}

}  // namespace passerby::bench
