#include <gmock/gmock.h>

#include "protocol/panels.hpp"
#include "sim/bustle.hpp"
#include "support/paths.hpp"

namespace passerby::test {
namespace {

/// Players of the sample game, who do whatever is in front of them.
class Revellers {
 public:
  explicit Revellers(Seed seed) : world(written(folder), seed), random_(seed) {
    for (const char* name : {"Ann", "Bo", "Cy", "Di", "Ed", "Flo"}) players_.push_back(&world.join(name));
  }

  void step() {
    for (LocalPlayer* player : players_) {
      if (any(8) == 0) act(*player);
    }
    world.step();
  }

  GameFolder folder;
  LocalWorld world;
  std::set<Message::BodyCase> seen;

 private:
  static const GameFolder& written(const GameFolder& folder) {
    for (const char* part : {"config", "scripts"})
      std::filesystem::copy(source_dir() / part, folder.path(part), std::filesystem::copy_options::recursive);
    folder.script("systems/wings", R"(.var spot; .command fly, fly
      fly: give "gold", 40; give "bow", 1; iffail on
      on:  pick spot, [[8, 6, "town"], [8, 16, "town"], [38, 7, "wilds"], [38, 24, "wilds"], [16, 12, "lair"]]
           .var a; .var b; get a, spot, 0; get b, spot, 1; get spot, spot, 2
           teleport self, a, b, spot; iffail done
      done: return)");
    return folder;
  }

  std::int32_t any(std::int64_t below) { return static_cast<std::int32_t>(random_.between(0, below - 1)); }

  void act(LocalPlayer& player) {
    for (const Message& each : std::exchange(player.unread, {})) {
      seen.insert(each.body_case());
      if (each.has_dialogue())
        player.send(
            command::answer(each.dialogue().prompt(), any(std::max(each.dialogue().choices_size(), 1))));
    }
    for (const auto& [name, panel] : wire::OpenPanels(player.view.panels())) {
      wire::for_each_widget(panel.body(), [&, &its = name](const wire::Widget& each) {
        if (each.has_button() && any(4) == 0) player.send(command::operate(its, each.control()));
      });
    }
    std::vector<wire::Entity> near = player.view.all("npc");
    std::ranges::copy(player.view.all("item"), std::back_inserter(near));
    if (near.empty()) return player.send(command::chat("/fly"));
    const wire::Entity& other = near[any(std::ssize(near))];
    const auto x = static_cast<std::int32_t>(other.x());
    const auto y = static_cast<std::int32_t>(other.y());
    const std::vector<wire::ClientMessage> choices{command::chat("/fly"),
                                                   command::move(x, y + 1),
                                                   command::move(any(32), any(20)),
                                                   command::talk(other.id()),
                                                   command::talk(other.id()),
                                                   command::attack(other.id(), true),
                                                   command::equip("bow"),
                                                   command::drop("gold", 1),
                                                   command::cast("bash", other.id()),
                                                   command::respawn(),
                                                   command::chat("/top"),
                                                   command::pickup(other.id()),
                                                   command::chat("/craft"),
                                                   command::mail("Bo", "", "", {{"gold", 1}})};
    player.send(choices[any(std::ssize(choices))]);
  }

  Random random_;
  std::vector<LocalPlayer*> players_;
};

TEST(Checkpoints, TheSampleGameGoesOnFromOneExactlyAsItWouldHave) {
  for (const Seed seed : {Seed{1}, Seed{2}}) {
    Revellers game(seed);
    game.world.percent_of_ticks_checkpointed = 3;
    game.world.lets_zones_sleep = seed == Seed{2};
    game.world.weather.percent_of_ticks_store_stalls = 30;
    for (int tick = 0; tick < 1200; ++tick) {
      // Conversations then go on in scripts that the game no longer has.
      if (tick % 200 == 199) {
        game.folder.script("smith",
                           read_file(source_dir() / "scripts/smith.npc") + "\n// " + std::to_string(tick));
        game.world.reload(game.folder);
      }
      game.step();
    }
    EXPECT_THAT(game.seen, testing::IsSupersetOf({Message::kDialogue, Message::kHit, Message::kLaunch,
                                                  Message::kDeath, Message::kPanel, Message::kMailbox}));
  }
}

TEST(Checkpoints, SoDoesAWorldInWhichAnythingHappens) {
  Bustle bustle(Seed{3});
  bustle.world.percent_of_ticks_checkpointed = 5;
  EXPECT_NO_THROW(for (int tick = 0; tick < 1000; ++tick) bustle.step());
}

TEST(Checkpoints, ATwinThatDiffersIsNoticed) {
  const Revellers game(Seed{1});
  Twin twin(Seed{1});
  twin.before_tick(game.world.zone("town"), game.world.shared_content(), 100);
  EXPECT_THROW(twin.follow(game.world.zone("town"), {}, {}), std::runtime_error);
}

TEST(Checkpoints, OneThatIsCutShortIsRefused) {
  const Revellers game(Seed{1});
  const std::string whole = game.world.zone("town").checkpoint().value();
  memory::Pool pool(game.world.content().rules.zone_pages());
  for (std::size_t size = 0; size < whole.size(); size += whole.size() / 40)
    EXPECT_THROW(sim::Zone(game.world.shared_content(), pool, whole.substr(0, size)), std::runtime_error)
        << size;
}

}  // namespace
}  // namespace passerby::test
