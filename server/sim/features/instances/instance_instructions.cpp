#include <algorithm>

#include "base/unicode.hpp"
#include "sim/core/blueprint.hpp"
#include "sim/core/commits/requests.hpp"
#include "sim/core/interest/notice.hpp"
#include "sim/core/players/travel.hpp"
#include "sim/core/scripting/builtin.hpp"
#include "sim/core/scripting/packed_value.hpp"
#include "sim/definitions/category.hpp"
#include "sim/features/groups/groups.hpp"
#include "sim/features/instances/instances.hpp"

#include "sim/core/commits/continuation.hpp"

namespace passerby::sim {
namespace {

using namespace script::parameter;

constexpr std::size_t most_maps = 32;

void list_maps(const Run& run, const Value& maps, records::InstanceRequest& request) {
  const std::span<const Value> names =
      maps.type() == script::Type::list ? maps.list().elements() : std::span(&maps, 1);
  if (names.empty() || names.size() > most_maps) throw Fault("an instance has from 1 to {} maps", most_maps);
  for (const Value& name : names) {
    const std::string map(name.text().view());
    if (!run.zone().content().maps.contains(map)) throw Fault("the game has no map '{}'", map);
    if (std::count(request.maps().begin(), request.maps().end(), map) == 0) request.add_maps(map);
  }
}

Value instance(Run& run, ObjectId /*object*/) {
  return Value(static_cast<std::int64_t>(run.zone().id.copy));
}

Value home_key(Run& run, ObjectId /*object*/) {
  return unpack(run, run.zone().furnishing.home().key());
}

void name_home(Run& run, const Value& key, records::InstanceRequest& request) {
  // Each change to its tiles has all of them compared.
  constexpr std::size_t most_tiles = std::size_t{512} * 512;
  if (std::cmp_greater(run.zone().content().maps.at(request.maps(0)).terrain.area().size(), most_tiles))
    throw Fault("a home's map may have 512 × 512 tiles at most");
  const bool is_text = key.type() == script::Type::text;
  if (!is_text && key.type() != script::Type::integer) throw Fault("a home's key is a number or a string");
  // A player in no guild has these for its name and its number.
  if (is_text ? key.text().view().empty() : key.integer() == 0)
    throw Fault(R"(a home's key cannot be 0 or "")");
  if (is_text && unicode::printable(run.as_name(key).view()) != key.text().view())
    throw Fault("a home's key must be plain text");
  *request.mutable_home() = pack(run, key);
  drop_glosses(*request.mutable_home());
}

/// A zone's part in instances: it asks the realm for them, and sends players in.
struct Visits {
  ZoneContext& zone;
  Population& population;
  SendBuffer& send_buffer;
  Scheduler& scheduler;
  Committer& committer;
  Travel& travel;
  Requests& requests;
  Groups& groups;
  Continuation<std::string, Vec> after_asking{requests, std::bind_front(&Visits::on_answer, this)};

  void on_answer(const records::Answer& answer, Task* fiber, const std::string& map, Vec spot) const {
    if (fiber == nullptr) return;
    Player* player = as<Player>(population.find(fiber->player));
    fiber->fulfilled = answer.number() != 0 && player != nullptr && !player->leaving;
    if (fiber->fulfilled) travel.send(*player, Destination{{map, InstanceId{answer.number()}}, spot});
    scheduler.wake_urgently(*fiber);
  }

  void plug_into(Hooks& hooks) const {
    hooks.envelopes[records::Envelope::kInstanceAnswer].subscribe([this](const records::Envelope& envelope) {
      requests.answer(RequestId{envelope.instance_answer().request()}, envelope.instance_answer().instance());
    });
    hooks.players.arrived.subscribe([this](Player& player, const records::Admit&) {
      if (!player.record->was_in_instance() || zone.id.is_instance()) return;
      send_buffer.send(
          player.send_queue,
          notice_message(
              zone.content().render(phrase("Your place inside is gone, so you are back where you went in."),
                                    player.language),
              "player"));
    });
  }

  /// The task is woken by the answer. If that is a yes, its player is sent to the spot.
  void ask_realm(records::InstanceRequest request, Task& task, Vec spot) const {
    // A realm that restarts takes its requests with it.
    request.set_request(
        raw(requests.open(after_asking(request.maps(0), spot), &task, zone.after(std::chrono::seconds(30)))));
    records::Envelope envelope = records::envelope_to(records::address::realm);
    *envelope.mutable_instance_request() = std::move(request);
    committer.send(std::move(envelope));
  }

  /// The operands begin with the maps and the spot. `specify` says whose copy it is to be.
  template <class Specifier>
  Outcome enter(Run& run, Call& call, const Specifier& specify) const {
    if (call.resumed())
      return run.task->fulfilled ? Outcome::next()
                                 : Outcome::fail("all rooms are taken (max_rooms), or the player has gone");
    const Player& player = run.player();
    if (committer.is_congested(run.zone().now))
      throw Fault("the realm cannot be asked while saving is behind");
    auto request = std::make_unique<records::InstanceRequest>();
    list_maps(run, call.value(0), *request);
    const Vec* spot = find_in(run.zone().content().maps.at(request->maps(0)).spots, call.text(1).view());
    if (spot == nullptr)
      throw Fault("the map '{}' has no object named '{}'", request->maps(0), call.text(1).view());
    request->set_character(player.record->id());
    specify(*request);
    run.weigh(16 * Run::heavy);
    run.journal().on_commit([this, &run, made = std::move(request), position = *spot] {
      ask_realm(std::move(*made), *run.task, position);
    });
    return Outcome::await();
  }

  template <bool ForParty>
  Outcome enter_instance(Run& run, Call& call) const {
    return enter(run, call, [&](records::InstanceRequest& request) {
      request.set_lifetime_ms(Run::duration(call, 2).count());
      request.set_idle_ms(Run::duration(call, 3).count());
      const std::uint64_t party = ForParty ? groups.party_of(run.player()) : 0;
      request.set_owner(party != 0 ? fmt::format("party/{}", party)
                                   : records::holder::character(request.character()));
    });
  }

  Outcome enter_home(Run& run, Call& call) const {
    return enter(run, call, [&](records::InstanceRequest& request) {
      if (request.maps_size() > 1) throw Fault("a home has one map");
      name_home(run, call.value(2), request);
    });
  }

  Outcome leave_instance(Run& run, Call& /*call*/) const {
    if (!run.zone().id.is_instance()) return Outcome::fail("this is no instance");
    run.weigh(Run::heavy);
    run.journal().on_commit([this, &player = run.player()] { travel.send_outside(player); });
    return Outcome::next();
  }

  Outcome close_instance(Run& run, Call& /*call*/) const {
    if (!run.zone().id.is_instance()) return Outcome::fail("this is no instance");
    run.charge(Run::heavy * 10);
    run.journal().on_commit([this, &run] {
      if (travel.order_to_vacate()) return;
      records::Envelope envelope = records::envelope_to(records::address::realm);
      envelope.set_close_instance(raw(run.zone().id.copy));
      committer.send(std::move(envelope));
    });
    return Outcome::next();
  }
};

}  // namespace

void add_home_tiles(Blueprint& blueprint);

void add_instances(Blueprint& blueprint) {
  blueprint.add_realm_system<Instances>();
  add_home_tiles(blueprint);
  script::InstructionSet& set = blueprint.add_zone_system<Visits>();
  const std::vector parameters{input("maps"), string("spot"), number("lifetime"), number("idle")};
  set.begin_topic("Instances");
  set.add({.name = "enter_instance",
           .parameters = parameters,
           .can_fail = true,
           .waits = true,
           .needs_player = true,
           .summary =
               "Sends the player into their own copy of a map, or of a list of maps, to that object of the "
               "first. It is made if "
               "they have none, and lasts for its lifetime, or until it has been empty for the idle time.",
           .example = R"(enter_instance "cave", "mouth", 1h, 5m; jump yes)",
           .function = builtin<&Visits::enter_instance<false>>});
  set.add({.name = "enter_party_instance",
           .parameters = parameters,
           .can_fail = true,
           .waits = true,
           .needs_player = true,
           .summary = "The same, but the copy is their party's, if they are in one.",
           .example = R"(enter_party_instance ["cave", "town"], "mouth", 1h, 5m)",
           .function = builtin<&Visits::enter_instance<true>>});
  set.add(
      {.name = "enter_home",
       .parameters = {name_of(category::map), string("spot"), input("key")},
       .can_fail = true,
       .waits = true,
       .needs_player = true,
       .summary = "Sends the player into the [home](homes.md) of that key: a copy of the map that is stored.",
       .example = R"(enter_home "cave", "mouth", player.character_id; jump yes)",
       .function = builtin<&Visits::enter_home>});
  set.add({.name = "leave_instance",
           .can_fail = true,
           .needs_player = true,
           .summary = "Sends the player back to where they came in from.",
           .example = "leave_instance; iffail no",
           .function = builtin<&Visits::leave_instance>});
  set.add({.name = "close_instance",
           .can_fail = true,
           .summary = "Ends the instance that this script runs in. Everyone in it comes out.",
           .example = "close_instance; iffail no",
           .function = builtin<&Visits::close_instance>});
  set.add_property(
      {"instance", "The number of the instance that this script runs in, or 0.", builtin<instance>});
  set.add_property({"home_key", "The key of the home that this script runs in, or 0.", builtin<home_key>});
}

}  // namespace passerby::sim
