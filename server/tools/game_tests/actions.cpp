#include <fmt/format.h>

#include <ctime>

#include "base/spelling.hpp"
#include "protocol/client/commands.hpp"
#include "sim/core/objects/population.hpp"
#include "sim/core/scripting/run.hpp"
#include "sim/definitions/category.hpp"
#include "sim/features/messages/custom_messages.hpp"
#include "sim/features/movement/motion.hpp"
#include "sim/features/skills/auto_attacks.hpp"
#include "sim/features/vetting/command_records.hpp"
#include "tools/game_tests/test_language.hpp"

namespace passerby::tools {
namespace {

using namespace script::parameter;
using script::Call;
using script::Fault;
using script::Outcome;
namespace command = client::command;

std::string text_of(TestRun& run, const Call& call, std::size_t index) {
  return std::string(run.as_text(call.value(index)).view());
}

Outcome login(TestRun& run, Call& call) {
  run.stage.act_as(std::string(run.as_name(call.value(0)).view()));
  return run.settle();
}

Outcome logout(TestRun& run, Call& /*call*/) {
  run.stage.require_no_errors();
  run.stage.log_out();
  return run.settle();
}

Outcome play(TestRun& run, Call& call) {
  const std::optional<ConnectionId> before = run.stage.connection();
  logout(run, call);
  run.stage.act_as(std::string(run.as_name(call.value(0)).view()), before);
  return run.settle();
}

Outcome wait(TestRun& run, Call& call) {
  run.stage.pause = run.zone().rules.rate.covering(sim::Run::duration(call, 0));
  return Outcome::wait();
}

Outcome set_clock(TestRun& run, Call& call) {
  namespace chrono = std::chrono;
  const std::string text = text_of(run, call, 0);
  std::tm parts{};
  const char* rest = strptime(text.c_str(), "%Y-%m-%d %H:%M", &parts);
  const chrono::year_month_day date = chrono::year(parts.tm_year + 1900) / (parts.tm_mon + 1) / parts.tm_mday;
  if (rest == nullptr || *rest != '\0' || !date.ok())
    throw Fault(R"(expected a time such as "2024-12-24 18:30")");
  run.stage.sandbox.set_clock(chrono::local_days(date) + chrono::hours(parts.tm_hour) +
                              chrono::minutes(parts.tm_min));
  return run.settle();
}

Outcome walk(TestRun& run, Call& call) {
  if (!call.resumed()) {
    const Tile goal = sim::Run::tile(call, 0);
    run.act(call, command::move(goal.x, goal.y));
    return Outcome::await();
  }
  run.stage.pause = {1};
  return run.core.systems.get<sim::Movement>().of(run.player()).mode == sim::Motion::Mode::standing
             ? Outcome::next()
             : Outcome::await();
}

/// The visible object of that kind that an operand means, or null. Among namesakes, it is the nearest.
const world::ObjectHead* meant_by(TestRun& run, const script::Value& operand, world::Kind kind) {
  const sim::Population& population = run.core.population;
  const auto how_far = [&](const world::ObjectHead* each) {
    return squared_distance(run.here(), population.position_of(*each));
  };
  const world::ObjectHead* nearest = nullptr;
  for (const world::ObjectHead* each : run.targets(operand)) {
    const bool fits = each->kind == kind || (each->kind == world::Kind::player && kind == world::Kind::npc);
    if (fits && population.marks_of(*each).is_visible() &&
        (nearest == nullptr || how_far(each) < how_far(nearest)))
      nearest = each;
  }
  return nearest;
}

Outcome wait_to_see(TestRun& run, const std::string& name, world::Kind kind) {
  const sim::Population& population = run.core.population;
  Guess guess(name);
  for (const world::ObjectHead* each : population.columns().object) {
    if (each->kind == kind && population.marks_of(*each).is_visible()) guess.consider(each->name.view());
  }
  return run.keep_waiting(fmt::format("the zone '{}' shows no {} '{}'{}", run.zone().id.map,
                                      world::name_of(kind), name, guess.hint()));
}

/// Brings the player beside the object, and gives its id to `make_command`.
template <class Maker>
Outcome approach(TestRun& run, const Call& call, world::Kind kind, const Maker& make_command) {
  const world::ObjectHead* target = meant_by(run, call.value(0), kind);
  if (target == nullptr) return wait_to_see(run, text_of(run, call, 0), kind);
  const Vec there = run.core.population.position_of(*target);
  const std::optional<Tile> beside = run.zone().terrain().open_tile_near(there, 3);
  if (beside && !run.zone().terrain().reaches(run.here(), there, 2 * one_tile))
    run.journal().on_commit([&run, &player = run.player(), to = run.zone().centre_of(*beside)] {
      run.core.travel.teleport(player, to);
    });
  return run.act(call, make_command(world::HandleTable::short_id(target->id)));
}

Outcome talk(TestRun& run, Call& call) {
  return approach(run, call, world::Kind::npc, command::talk);
}

Outcome pick_up(TestRun& run, Call& call) {
  return approach(run, call, world::Kind::item, command::pickup);
}

Outcome attack(TestRun& run, Call& call) {
  return approach(run, call, world::Kind::npc,
                  [](std::uint32_t target) { return command::attack(target, true); });
}

Outcome defeat(TestRun& run, Call& call) {
  const sim::Population& population = run.core.population;
  if (!call.resumed()) {
    const world::ObjectHead* foe = meant_by(run, call.value(0), world::Kind::npc);
    run.stage.quarry = foe == nullptr ? ObjectId::none : foe->id;
    const Outcome outcome = attack(run, call);
    return foe == nullptr ? outcome : Outcome::await();
  }
  run.stage.require_no_errors();
  const world::ObjectHead* foe = population.find(run.stage.quarry);
  if (foe == nullptr || population.marks_of(*foe).dead) return run.settle();
  if (population.marks_of(run.player()).dead) throw Fault("the player died first");
  if (run.core.systems.get<sim::AutoAttacks>().foe_of(run.player()) != foe->id)
    throw Fault("the fight was broken off");
  run.stage.pause = {1};
  return Outcome::await();
}

Outcome cast(TestRun& run, Call& call) {
  const std::string skill = text_of(run, call, 0);
  if (call.size() == 1) return run.act(call, command::cast(skill));
  if (call.size() == 3)
    return run.act(call, command::cast_at(skill, sim::Run::tile(call, 1).x, sim::Run::tile(call, 1).y));
  const world::ObjectHead* target = meant_by(run, call.value(1), world::Kind::npc);
  if (target == nullptr) return wait_to_see(run, text_of(run, call, 1), world::Kind::npc);
  return run.act(call, command::cast(skill, world::HandleTable::short_id(target->id)));
}

Outcome respawn(TestRun& run, Call& call) {
  return run.act(call, command::respawn());
}

/// `make_answer` is given the open page.
template <class Maker>
Outcome answer(TestRun& run, const Call& call, const Maker& make_answer) {
  std::optional<wire::Dialogue>& page = run.stage.player().page;
  if (!page) return run.keep_waiting("no page is waiting for an answer");
  const Outcome outcome = run.act(call, make_answer(*page));
  run.stage.player().answered = std::exchange(page, std::nullopt);
  return outcome;
}

Outcome next(TestRun& run, Call& call) {
  return answer(run, call, [](const wire::Dialogue& page) {
    if (!page.choices().empty() || page.has_input())
      throw Fault("the page \"{}\" needs 'choose' or 'type'", page.text());
    return command::answer(page.prompt());
  });
}

Outcome choose(TestRun& run, Call& call) {
  return answer(run, call, [&](const wire::Dialogue& page) {
    const auto& choices = page.choices();
    std::int64_t index = call.value(0).type() == script::Type::integer ? call.integer(0) : -1;
    if (call.value(0).type() == script::Type::text) {
      const std::string_view wanted = call.text(0).view();
      auto found = std::find(choices.begin(), choices.end(), wanted);
      if (found == choices.end())
        found = std::find_if(choices.begin(), choices.end(),
                             [&](const std::string& each) { return each.find(wanted) != std::string::npos; });
      index = found - choices.begin();
    }
    if (index < 0 || index >= choices.size())
      throw Fault(R"(the page "{}" has no such choice among ["{}"])", page.text(),
                  fmt::join(choices, R"(", ")"));
    return command::answer(page.prompt(), static_cast<std::int32_t>(index));
  });
}

Outcome type(TestRun& run, Call& call) {
  return answer(run, call, [&](const wire::Dialogue& page) {
    if (!page.has_input()) throw Fault("the page \"{}\" does not ask for anything to be typed", page.text());
    return command::answer_text(page.prompt(), text_of(run, call, 0));
  });
}

template <auto Command>
Outcome with_text(TestRun& run, Call& call) {
  return run.act(call, Command(text_of(run, call, 0)));
}

template <auto Command>
Outcome with_count(TestRun& run, Call& call) {
  return run.act(call, Command(text_of(run, call, 0), static_cast<std::uint32_t>(std::clamp<std::int64_t>(
                                                          call.integer(1), 0, UINT32_MAX))));
}

Outcome chat(TestRun& run, Call& call) {
  return run.act(call, command::chat_in(call.size() > 1 ? text_of(run, call, 1) : "", text_of(run, call, 0)));
}

Outcome whisper(TestRun& run, Call& call) {
  return run.act(call, command::whisper(text_of(run, call, 0), text_of(run, call, 1)));
}

template <auto Command>
Outcome with_order(TestRun& run, Call& call) try {
  return run.act(call, Command(text_of(run, call, 0), call.size() > 1 ? text_of(run, call, 1) : ""));
} catch (const std::invalid_argument& error) {
  throw Fault("{}", error.what());
}

Outcome mail(TestRun& run, Call& call) {
  std::vector<std::pair<std::string, std::uint32_t>> items;
  if (call.size() > 2)
    items.emplace_back(text_of(run, call, 2),
                       static_cast<std::uint32_t>(std::clamp<std::int64_t>(call.integer(3), 0, UINT32_MAX)));
  return run.act(call, command::mail(text_of(run, call, 0), text_of(run, call, 1), "", items));
}

Outcome take_mail(TestRun& run, Call& call) {
  const std::string subject = text_of(run, call, 0);
  for (const wire::Letter& letter : run.stage.player().mailbox.letters()) {
    if (letter.subject().find(subject) != std::string::npos && !letter.items().empty())
      return run.act(call, command::take_mail(letter.id()));
  }
  return run.keep_waiting(fmt::format("no letter with items has \"{}\" in its subject", subject));
}

Outcome restart(TestRun& run, Call& /*call*/) {
  run.stage.require_no_errors();
  if (run.task->fiber.depth > 0) throw Fault("'restart' cannot be used within a routine");
  run.stage.wants_restart = true;
  return run.settle();
}

Outcome send_command(TestRun& run, Call& call) {
  wire::ClientMessage message = sim::command_of_kind(call.text(0).view());
  if (call.size() > 1) sim::set_fields(message, sim::command_fields_from(run, call.value(1)));
  return run.act(call, message);
}

Outcome client_send(TestRun& run, Call& call) {
  wire::ClientMessage message;
  *message.mutable_custom() = sim::custom_message(run, call);
  return run.act(call, message);
}

}  // namespace

void add_actions(script::InstructionSet& set) {
  const TestTopic add(set, "In tests: acting", TestTopic::Time::passes);
  const script::Parameter item = name_of(sim::category::item);
  add("login", {string("name")}, test_builtin<login>,
      "Acts as that player from now on. They log in if they are not in.",
      R"(login "Ann"; expect player.name, "Ann")");
  add("logout", {}, test_builtin<logout>, "Logs the player out.",
      R"(give "gold", 5; logout; login "Tester"; expect_item "gold", 5)");
  add("play", {string("name")}, test_builtin<play>,
      "The same, and logs in as another character of their account.",
      R"(give "gold", 5; play "Mule"; expect_item "gold", 0)");
  add("wait", {number("duration")}, test_builtin<wait>, "Lets that much virtual time pass.",
      "wait 1h; expect time.hour, 1");
  add("set_clock", {string("time")}, test_builtin<set_clock>, "Sets the wall clock, in the game's time zone.",
      R"(set_clock "2024-12-24 18:30"; expect time.day, 24)");
  add("walk", {number("x"), number("y")}, test_builtin<walk>,
      "Walks, until the player stands still here or beyond a portal.", "walk 7, 7; expect player.x, 7");
  add("talk", {input("ref or name")}, test_builtin<talk>,
      "Puts the player beside an NPC of their zone, and talks to it.", R"(talk "Bran")");
  add("next", {}, test_builtin<next>, "Turns a page that has no choices.", R"(talk "Bran"; next)");
  add("choose", {input("text or index")}, test_builtin<choose>,
      "Picks the choice that is, or else has, that text.", R"(talk "Bran"; next; choose "Buy")");
  add("type", {input("value")}, test_builtin<type>, "Answers `ask_text` or `ask_number`.",
      R"(talk "Bran"; next; choose 0; type 3)");
  add("chat", {input("text"), optional(string("channel"))}, test_builtin<chat>,
      "Speaks, by default to those in view.", R"(chat "Hello", "world")");
  add("whisper", {input("name"), input("text")}, test_builtin<whisper>, "Speaks to one player.",
      R"(login "Ann"; whisper "Tester", "Psst")");
  add("party", {string("order"), optional(input("name"))}, test_builtin<with_order<command::party>>,
      "Sends one of a client's orders for a party.",
      R"(login "Ann"; party "invite", "Tester"; login "Tester"; party "accept", "Ann"; expect player.party_size, 2)");
  add("guild", {string("order"), optional(input("name"))}, test_builtin<with_order<command::guild>>,
      "The same for a guild.", R"(guild "create", "Owls"; expect player.guild, "Owls")");
  add("mail", {input("name"), input("subject"), optional(item), number("count")}, test_builtin<mail>,
      "Sends a letter.", R"(login "Ann"; give "gold", 5; mail "Tester", "Rent", "gold", 5)");
  add("take_mail", {input("subject")}, test_builtin<take_mail>,
      "Takes the items out of the oldest letter that has that in its subject.",
      R"(send_mail "Bran", "A gift", "", "gold", 5; take_mail "gift"; expect_item "gold", 5)");
  add("restart", {}, test_builtin<restart>,
      "Stops the server and starts it again. Those who were in log in again.",
      R"(give "gold", 5; restart; expect_item "gold", 5)");
  add("use", {item}, test_builtin<with_text<command::use>>, "Uses an item.",
      R"(give "apple", 1; use "apple")");
  add("equip", {item}, test_builtin<with_text<command::equip>>, "Puts an item on.",
      R"(give "sword", 1; equip "sword")");
  add("unequip", {string("slot")}, test_builtin<with_text<command::unequip>>, "Takes off what is worn there.",
      R"(give "sword", 1; equip "sword"; unequip "weapon")");
  add("pick_up", {input("ref or name")}, test_builtin<pick_up>,
      "Puts the player beside a pile, and picks it up.", R"(spawn_item ref, "apple", 1; pick_up ref)");
  add("buy", {item, number("count")}, test_builtin<with_count<command::buy>>, "Buys from the open shop.",
      R"(give "gold", 40; talk "Clerk"; buy "sword", 1)");
  add("sell", {item, number("count")}, test_builtin<with_count<command::sell>>, "Sells to it.",
      R"(give "sword", 1; talk "Clerk"; sell "sword", 1)");
  add("attack", {input("ref or name")}, test_builtin<attack>,
      "Puts the player beside a character, and has them keep attacking and chasing it.",
      R"(spawn_kind ref, "wolf"; attack ref; expect ref.hp, 20)");
  add("defeat", {input("ref or name")}, test_builtin<defeat>, "The same, and waits until it is dead.",
      R"(spawn_kind ref, "wolf"; defeat "Wolf")");
  add("cast", {name_of(sim::category::skill), optional(input("ref, name or x")), optional(number("y"))},
      test_builtin<cast>, "Uses a skill, from where the player stands.",
      R"(spawn_kind ref, "wolf"; cast "spark", ref; expect ref.hp, 20)");
  add("respawn", {}, test_builtin<respawn>, "Asks to live again.",
      "kill player; respawn; expect player.dead, 0");
  add("send_command", {string("command"), optional(record("fields"))}, test_builtin<send_command>,
      "Sends any [command](rules.md#the-record), such as `drop`, `language` or `create_character`.",
      R"(give "gold", 5; send_command "drop", {item: "gold", count: 2}; expect_item "gold", 3)");
  add("client_send", {string("kind"), optional(input("value"))}, test_builtin<client_send>,
      "Sends a custom message, as the player's client.", R"(client_send "echo", 1)", 1);
}

}  // namespace passerby::tools
