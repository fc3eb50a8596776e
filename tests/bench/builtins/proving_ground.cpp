#include "bench/builtins/proving_ground.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include "sim/core/core.hpp"
#include "sim/features/ground_items/ground_items.hpp"
#include "sim/features/npcs/spawner.hpp"
#include "sim/zone.hpp"
#include "support/game_folder.hpp"

namespace passerby::bench {
namespace {

using script::Stop;
using script::Value;

constexpr std::size_t usual_actors = 1000;
constexpr std::size_t usual_players = 100;
constexpr int usual_side = 1024;
/// The crowds stand in squares of this side, and a screen hides the second from the first.
constexpr int square = 16;
constexpr int screen = 24;

void write_definitions(const test::GameFolder& folder) {
  folder.write("config/items.json", R"({"gold": {"stack": 1000000}, "apple": {"stack": 10},
                                        "sword": {"equip": "weapon", "state": {"refine": 0}}})");
  folder.write("config/shops.json", R"({"forge": {"sells": {"sword": 40}, "buys": {"sword": 15}}})");
  folder.write("config/npcs.json", R"({"actor": {"name": "Bran", "hp": 1000000000}, "foe": {"hp": 1000000000},
                                       "wolf": {"loot": [{"item": "apple"}]}})");
  folder.write("config/quests.json", R"({
    "errand": {"objectives": [{"step": "bell"}], "rewards": {"items": {"gold": 9}}},
    "chore": {"objectives": [{"step": "bell"}], "rewards": {"items": {"gold": 9}}, "repeat": 0}})");
  folder.script("sting", ".on cast, sting, n; .on impact, sting, n; sting: damage n, 0");
  folder.write("config/skills.json",
               R"({"melee": {"script": "sting"}, "spark": {"script": "sting", "range": 5}})");
  folder.write("config/projectiles.json", R"({"arrow": {"script": "sting"},
    "bolt": {"script": "sting", "speed": 1000, "range": 128}, "ember": {"script": "sting", "speed": 0.25}})");
  folder.write("config/statuses.json", R"({"tough": {"stats": {"max_hp": "50%"}}})");
  folder.write("config/data/prices.csv", "item,gold\nsword,40\n");
  folder.script("tables", R"(.table scores; .index scores.best, "-points")");
  std::string roomy = "return\n";
  for (int variable = 0; variable < 500; ++variable)
    roomy += fmt::format(".var self.v{0}; .var v{0}\n", variable);
  folder.script("roomy", roomy);
}

sim::ContentRef load_town(std::int64_t budget, const std::vector<Case>& cases,
                          const std::vector<Sample>& samples) {
  const test::GameFolder folder;
  write_definitions(folder);
  const int side = std::max(usual_side / static_cast<int>(ProvingGround::shrink_for(budget)), 64);
  test::Drawing ground = test::open_ground(side, side);
  for (std::string& row : ground) row[side / 2] = '#';
  for (int y = 0; y < 2 * square; ++y) ground[y][screen] = '#';
  folder.map("town", ground,
             {{.name = "beat", .tile = {6, 3}, .line = {{0, 0}, {3, 0}}},
              {"start", "well", {3, 3}},
              {"area", "yard", {0, 0}, {}, square, square}});
  folder.map("cave", test::open_ground(2, 2), {{"", "mouth", {0, 0}}});
  folder.settings(fmt::format(R"({{"start_map": "town", "instructions_per_tick": {}, "max_players": {},
    "services": {{"shop": {{}}}}}})",
                              budget, usual_players));
  for (std::size_t index = 0; index < cases.size(); ++index) {
    folder.script(fmt::format("case{}", index),
                  fmt::format(".const MIDDLE, {}; .const EDGE, {}\n{}", side / 2, side - 1,
                              script_for(cases[index], sim::language(), samples)));
  }
  sim::ContentRef content = folder.load().content;
  for (std::size_t index = 0; index < cases.size(); ++index) {
    if (!content->scripts.contains(fmt::format("case{}", index)))
      throw std::runtime_error(
          fmt::format("`{}{}` does not assemble", cases[index].prelude, cases[index].body));
  }
  return content;
}

/// A zone whose NPCs all have one case's script.
class Rehearsal {
 public:
  Rehearsal(const sim::ContentRef& content, memory::Pool& pool, ProgramId program)
      : zone_(content, "town", pool, Seed{1}, {}), core_(zone_.core()) {
    const std::size_t shrink = ProvingGround::shrink_for(budget());
    for (std::size_t number = 1; number <= std::max<std::size_t>(usual_players / shrink, 1); ++number)
      admit(number);
    for (std::size_t number = 0; number < std::max<std::size_t>(usual_actors / shrink, 2); ++number) {
      const Vec spot = squares::centre_of(seat(number));
      actors_.push_back(
          core_.systems.get<sim::Spawner>().spawn(content->npc_kinds.at("actor"), {program}, spot)->id);
      const Vec hidden = spot + Vec{(screen + 1) * one_tile, 0};
      if (core_.zone.terrain().is_open(squares::tile_of(hidden)))
        core_.systems.get<sim::Spawner>().spawn(content->npc_kinds.at("foe"), {}, hidden);
      core_.systems.get<sim::GroundItems>().place("apple", 1, spot, Tick{1000});
    }
    step();
  }

  void supply(const script::Literal& sample) {
    arguments_.push_back(Value::from(sample, core_.zone.arena).value());
  }

  [[nodiscard]] std::int64_t budget() const { return core_.zone.rules.instructions_per_tick; }

  struct Trial {
    Stop stop;
    std::int64_t weight;
  };

  /// One run, out of turn.
  Trial run_once(const char* handler, std::int64_t turns) {
    sim::Task& task = start(handler, turns);
    task.is_main = true;
    const std::int64_t before = core_.scheduler.budget_left();
    core_.zone.output.ended.clear();
    core_.scheduler.run(task);
    const auto& ended = core_.zone.output.ended;
    return {ended.empty() ? Stop::waiting : ended.back().how, before - core_.scheduler.budget_left()};
  }

  /// False if it faults.
  bool run_on_every_actor(const char* handler) {
    return std::ranges::all_of(actors_, [&](ObjectId) { return run_once(handler, 1).stop != Stop::faulted; });
  }

  /// Ends the fibers that are left, and has so many new ones wait for their turn.
  void queue(const char* handler, std::int64_t turns, std::int64_t fibers) {
    for (const ObjectId id : actors_) {
      if (sim::Character* actor = core_.population.character(id))
        actor->tasks.clear_and_dispose(memory::Release());
    }
    for (; fibers > 0; --fibers) core_.scheduler.wake(start(handler, turns));
  }

  Seconds step() {
    const Seconds before = cpu_time(getpid());
    zone_.step(input_, output_);
    const Seconds taken = cpu_time(getpid()) - before;
    input_.Clear();
    if (output_.commit) input_.set_stored_commit(output_.commit->number());
    has_spent_budget_ = !core_.scheduler.has_budget();
    // Freeing it is the work of whoever takes it.
    output_.clear();
    return taken;
  }

  [[nodiscard]] bool has_spent_budget() const { return has_spent_budget_; }

  /// Lets idle ticks pay for what a heavy run overdrew, so that the next has a whole budget.
  void rest() {
    queue("talk", 1, 0);
    while (core_.scheduler.is_overdrawn()) step();
  }

 private:
  static Tile seat(std::size_t number) {
    return {static_cast<std::int32_t>((number + 5) % square),
            static_cast<std::int32_t>((number / square + 3) % square)};
  }

  void admit(std::size_t number) {
    records::Envelope& envelope = *input_.add_envelopes();
    envelope.set_from(records::address::realm);
    envelope.set_sequence(number);
    envelope.mutable_admit()->set_connection(number);
    records::Character& character = *envelope.mutable_admit()->mutable_character();
    character.set_id(number);
    character.set_account(number);
    character.set_name(number == 1 ? "Tester" : fmt::format("Player{}", number));
    *character.mutable_place() = sim::to_record({"town", squares::centre_of(seat(number))});
    players_.push_back(ConnectionId{number});
  }

  /// The actors and the players take turns.
  sim::Task& start(const char* handler, std::int64_t turns) {
    arguments_.front() = Value(turns);
    const sim::Player* player = core_.population.player_on(players_[started_ % players_.size()]);
    sim::Task* task =
        core_.scheduler.create(core_.population.character(actors_[started_ % actors_.size()]),
                               {handler, player == nullptr ? ObjectId::none : player->id, arguments_});
    if (task == nullptr) throw std::runtime_error(core_.zone.last_refusal);
    ++started_;
    return *task;
  }

  sim::Zone zone_;
  sim::Core& core_;
  sim::TickInput input_;
  sim::TickOutput output_;
  std::vector<ObjectId> actors_;
  std::vector<ConnectionId> players_;
  std::vector<Value> arguments_ = std::vector<Value>(1);
  std::size_t started_ = 0;
  bool has_spent_budget_ = false;
};

/// How to run a case, so that little of the time goes into anything else.
struct Pace {
  const char* handler = "talk";
  std::int64_t turns = 1;
  std::int64_t weight;
};

/// Doubles the turns until a run has a thirtieth of the budget, or would fault.
Pace find_pace(Rehearsal& rehearsal, Pace pace) {
  for (std::int64_t turns = 2; 2 * pace.weight <= rehearsal.budget() / 30; turns *= 2) {
    Pace next = turns > unrolled ? Pace{"chat", turns / unrolled} : Pace{"talk", turns};
    const auto [stop, weight] = rehearsal.run_once(next.handler, next.turns);
    if (stop != Stop::success) break;
    next.weight = weight;
    pace = next;
  }
  return pace;
}

/// The median of three, unless one is under `of_interest`.
Seconds time_full_ticks(Rehearsal& rehearsal, const Pace& pace, Seconds of_interest) {
  std::vector<double> times;
  for (std::int64_t fibers = rehearsal.budget() * 5 / 4 / pace.weight + 1; times.size() < 3;) {
    rehearsal.rest();
    rehearsal.queue(pace.handler, pace.turns, fibers);
    const Seconds time = rehearsal.step();
    if (!rehearsal.has_spent_budget()) {
      fibers *= 2;
    } else if (time < of_interest) {
      return time;
    } else {
      times.push_back(time.count());
    }
  }
  return Seconds(median_of(times));
}

/// The second longest of so many that NPCs look around, and projectiles land, several times.
Seconds time_later_ticks(Rehearsal& rehearsal) {
  std::array<Seconds, 16> times;
  for (Seconds& time : times) time = rehearsal.step();
  std::ranges::sort(times);
  return times[times.size() - 2];
}

}  // namespace

ProvingGround::ProvingGround(std::int64_t budget, std::vector<Case> cases, std::vector<Sample> samples)
    : cases_(std::move(cases)),
      samples_(std::move(samples)),
      content_(load_town(budget, cases_, samples_)),
      pool_(content_->rules.zone_pages()) {}

std::size_t ProvingGround::shrink_for(std::int64_t budget) {
  constexpr std::int64_t most = 500;
  return static_cast<std::size_t>(
      std::clamp<std::int64_t>(sim::Rules().instructions_per_tick / budget, 1, most));
}

ProvingGround::Result ProvingGround::try_out(std::size_t index, Seconds of_interest) {
  const Case& tried = cases_[index];
  Rehearsal rehearsal(content_, pool_, content_->scripts.at(fmt::format("case{}", index)));
  for (const Sample& sample : samples_) {
    if (uses(tried, sample)) rehearsal.supply(sample.value);
  }
  const bool is_ready = tried.earlier.empty() || rehearsal.run_on_every_actor("arrive");
  const auto [stop, weight] = rehearsal.run_once("talk", 1);
  const bool works = is_ready && stop != Stop::faulted;
  if (stop == Stop::failure || (tried.must_work && !works))
    throw std::runtime_error(
        fmt::format("`{}{}` {}", tried.earlier, tried.body, works ? "gave a wrong result" : "faulted"));
  if (tried.body.empty()) return {time_later_ticks(rehearsal), works};
  const Pace once{.weight = weight};
  const Pace pace = tried.is_single || stop != Stop::success ? once : find_pace(rehearsal, once);
  return {time_full_ticks(rehearsal, pace, of_interest), works};
}

}  // namespace passerby::bench
