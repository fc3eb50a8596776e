#include <fmt/core.h>

#include <future>
#include <nlohmann/json.hpp>

#include "bench/meter.hpp"
#include "bench/workloads.hpp"

#include "support/game_folder.hpp"
#include "support/server.hpp"
#include "tools/bots/swarm.hpp"

namespace passerby::bench {
namespace {

using Clock = std::chrono::steady_clock;
using std::chrono::milliseconds;

constexpr int topics_per_script = 12;
constexpr int map_side = 256;

std::string library(int version) {
  return fmt::format(R"(.const VERSION, {}
.routine sell, what, cost
      take "gold", cost
      iffail poor
      give what, 1
      return
poor: return failure
)",
                     version);
}

/// 200 lines of a merchant who strolls about.
std::string merchant(std::size_t number) {
  std::string text = fmt::format(R"(// Merchant {0}.
.include "lib"
.param pace, 2s
.var self.sold, 0
.var player.met_{0}, 0
.var to_x
.var to_y
.on talk, topic_0
stroll: wait pace
        random to_x, -3, 3
        random to_y, -3, 3
        add to_x, x
        add to_y, y
        walk to_x, to_y
        iffail stroll
        jump stroll
poor:   say "Come back richer, {{player.name}}."
        return
topic_{1}: say "That is all that I have in version {{VERSION}}."
        return
)",
                                 number, topics_per_script);
  for (int topic = 0; topic < topics_per_script; ++topic) {
    text += fmt::format(R"(.const PRICE_{1}, {2}
.var count_{1}
topic_{1}: ifgreater player.met_{0}, {1}, known_{1}
        say "旅人よ、商人{0}の第{1}の品をご覧ください。"
        set player.met_{0}, {2}
known_{1}: count_item count_{1}, "ware_{1}"
        menu "You have {{count_{1}}} of ware {1}. Another is {{PRICE_{1}}} gold, at stall {0}.",
             "Buy one", buy_{1},
             "What else is there?", topic_{2}
buy_{1}: call sell, "ware_{1}", PRICE_{1}
        iffail poor
        add self.sold, 1
        emote "smile"
        say "That makes {{self.sold}} today."
        jump topic_{2}
)",
                        number, topic, topic + 1);
  }
  return text;
}

/// Returns the number of lines.
std::size_t write_game(const test::GameFolder& folder, std::size_t scripts, const tools::SwarmPlan& plan) {
  Random random(Seed{1});
  std::vector<test::MapObject> objects;
  std::size_t lines = 0;
  for (std::size_t number = 0; number < scripts; ++number) {
    const std::string name = fmt::format("district{}/merchant{}", number / 50, number);
    const std::string text = merchant(number);
    folder.script(name, text);
    lines += static_cast<std::size_t>(std::ranges::count(text, '\n'));
    const Tile tile{static_cast<int>(random.between(0, map_side - 1)),
                    static_cast<int>(random.between(0, map_side - 1))};
    objects.push_back({"npc", fmt::format("Merchant {}", number), tile, {{"script", name}, {"pace", "1s"}}});
  }
  folder.script("lib", library(0));
  test::Drawing ground = test::open_ground(map_side, map_side);
  ground.emplace_back(map_side, '#');
  folder.map("market", ground, objects);
  nlohmann::json items{{"gold", {{"stack", 1000}}}};
  for (int topic = 0; topic < topics_per_script; ++topic)
    items[fmt::format("ware_{}", topic)] = nlohmann::json::object();
  folder.write("config/items.json", items.dump());
  folder.settings(nlohmann::json{{"ticket_secret", plan.ticket_secret}}.dump());
  return lines;
}

/// The median of five.
milliseconds time_check(const test::GameFolder& folder) {
  std::array<milliseconds, 5> times{};
  for (milliseconds& time : times) {
    const Clock::time_point start = Clock::now();
    test::Process check({test::built_program("passerby"), "check", folder.path()});
    if (check.wait() != 0 || !check.err().empty()) throw std::runtime_error(check.err());
    time = std::chrono::ceil<milliseconds>(Clock::now() - start);
  }
  std::ranges::sort(times);
  return times[times.size() / 2];
}

/// Each edit is to the file that all include, so every NPC gets a new program. Gives the time from each save
/// until the server has it.
std::vector<milliseconds> edit_until(Clock::time_point end, const test::GameFolder& folder,
                                     const test::Server& server) {
  std::vector<milliseconds> delays;
  for (int version = 1; Clock::now() < end; ++version) {
    const Clock::time_point saved = Clock::now();
    folder.script("lib", library(version));
    test::await("a reload", [&] { return server.figure("reloads") == version; });
    delays.push_back(std::chrono::ceil<milliseconds>(Clock::now() - saved));
  }
  std::ranges::sort(delays);
  return delays;
}

}  // namespace

Figures measure_scripts(const Trial& trial) {
  const auto [scripts, duration] = std::pair(trial.size, trial.duration);

  const test::GameFolder folder;
  tools::SwarmPlan plan{.bots = scripts / 4, .ticket_secret = "the scripts benchmark's own ticket secret"};
  const std::size_t lines = write_game(folder, scripts, plan);
  const milliseconds check_time = time_check(folder);

  test::Server server(folder.path(), folder.path("data"));
  plan.server.port = server.port();
  tools::Swarm swarm(plan);
  swarm.join();
  auto editing = std::async(std::launch::async, edit_until, Clock::now() + duration, std::cref(folder),
                            std::cref(server));
  std::uint64_t views_checked = 0;
  while (editing.wait_for(milliseconds(0)) != std::future_status::ready) {
    const tools::SwarmTally tally = swarm.play(std::chrono::seconds(3));
    if (!tally.is_clean()) throw std::runtime_error(tally.last_problem);
    views_checked += tally.views_checked;
  }
  const std::vector<milliseconds> delays = editing.get();
  if (std::cmp_not_equal(server.figure("market", "fibers"), scripts))
    throw std::runtime_error("fibers were lost or piled up: " + server.err());
  return {{"scripts", scripts},
          {"lines", lines},
          {"check_ms", check_time.count()},
          {"reloads", delays.size()},
          {"median_save_to_live_ms", delays[delays.size() / 2].count()},
          {"longest_save_to_live_ms", delays.back().count()},
          {"bots", plan.bots},
          {"bots_connected_at_end", server.figure("market", "players")},
          {"ticks_given_up", server.figure("market", "ticks_given_up")},
          {"views_checked", views_checked},
          {"resident_mb", resident_bytes(server.id()) >> 20}};
}

}  // namespace passerby::bench
