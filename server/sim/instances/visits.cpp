#include "sim/instances/visits.hpp"

#include <algorithm>

#include "sim/scripting/builtin.hpp"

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

template <bool ForParty>
Outcome enter_instance(Run& run, Call& call) {
  if (call.resumed())
    return run.task->fulfilled ? Outcome::next()
                               : Outcome::fail("all rooms are taken (max_rooms), or the player has gone");
  const Player& player = run.player();
  if (run.systems.committer.is_congested(run.zone().now))
    throw Fault("the realm cannot be asked while saving is behind");
  auto request = std::make_unique<records::InstanceRequest>();
  list_maps(run, call.value(0), *request);
  const Vec* spot = find_in(run.zone().content().maps.at(request->maps(0)).spots, call.text(1).view());
  if (spot == nullptr)
    throw Fault("the map '{}' has no object named '{}'", request->maps(0), call.text(1).view());
  request->set_character(player.record->id());
  request->set_lifetime_ms(Run::duration(call, 2).count());
  request->set_idle_ms(Run::duration(call, 3).count());
  request->set_owner(ForParty && player.party() != 0 ? fmt::format("party/{}", player.party())
                                                     : records::holder::character(player.record->id()));
  run.weigh(10 * Run::heavy);
  run.journal().on_commit([&run, made = std::move(request), position = *spot] {
    Place place{made->maps(0), position};
    run.systems.visits.request(std::move(*made), *run.task, std::move(place),
                               run.zone().after(std::chrono::seconds(30)));
  });
  return Outcome::await();
}

Outcome leave_instance(Run& run, Call& /*call*/) {
  if (!run.zone().is_instance()) return Outcome::fail("this is no instance");
  run.weigh(Run::heavy);
  run.journal().on_commit([&run, &player = run.player()] { run.systems.travel.send_outside(player); });
  return Outcome::next();
}

Outcome close_instance(Run& run, Call& /*call*/) {
  if (!run.zone().is_instance()) return Outcome::fail("this is no instance");
  run.charge(Run::heavy * 10);
  run.journal().on_commit([&run] {
    if (run.systems.visits.order_to_vacate()) return;
    records::Envelope envelope = records::envelope_to(records::address::realm);
    envelope.set_close_instance(run.zone().instance.instance());
    run.systems.committer.send(std::move(envelope));
  });
  return Outcome::next();
}

Value instance(script::Host& host, ObjectId /*object*/) {
  return Value(static_cast<std::int64_t>(static_cast<Run&>(host).zone().instance.instance()));
}

}  // namespace

void Visits::request(records::InstanceRequest request, Task& task, Place place, Tick expires) {
  request.set_request(committer_.new_id());
  Pending& pending = pending_[request.request()];
  pending.asker.push_back(task);
  pending.place = std::move(place);
  pending.expires = expires;
  records::Envelope envelope = records::envelope_to(records::address::realm);
  *envelope.mutable_instance_request() = std::move(request);
  committer_.send(std::move(envelope));
}

void Visits::receive(const records::InstanceAnswer& answer) {
  // A request from before a restart has nobody waiting.
  Pending& pending = pending_[answer.request()];
  pending.asker.clear_and_dispose([&](Task* task) {
    Player* player = as<Player>(population_.find(task->player));
    task->fulfilled = answer.instance() != 0 && player != nullptr && !player->leaving;
    if (task->fulfilled) travel_.send_into(*player, answer.instance(), pending.place);
    scheduler_.wake_urgently(*task);
  });
  pending_.erase(answer.request());
}

void Visits::expire(Tick now) {
  while (!pending_.empty() && pending_.begin()->second.expires <= now) {
    records::InstanceAnswer refusal;
    refusal.set_request(pending_.begin()->first);
    receive(refusal);
  }
}

void Visits::vacate(std::uint64_t order) {
  order_to_vacate_ = order;
  population_.for_each_player([this](world::Row row) {
    if (Player& player = population_.player_at(row); !player.leaving) travel_.send_outside(player);
  });
}

void add_instance_instructions(script::InstructionSet& set) {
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
           .function = builtin<enter_instance<false>>});
  set.add({.name = "enter_party_instance",
           .parameters = parameters,
           .can_fail = true,
           .waits = true,
           .needs_player = true,
           .summary = "The same, but the copy is their party's, if they are in one.",
           .example = R"(enter_party_instance ["cave", "town"], "mouth", 1h, 5m)",
           .function = builtin<enter_instance<true>>});
  set.add({.name = "leave_instance",
           .can_fail = true,
           .needs_player = true,
           .summary = "Sends the player back to where they came in from.",
           .example = "leave_instance; iffail no",
           .function = builtin<leave_instance>});
  set.add({.name = "close_instance",
           .can_fail = true,
           .summary = "Ends the instance that this script runs in. Everyone in it comes out.",
           .example = "close_instance; iffail no",
           .function = builtin<close_instance>});
  set.add_property({"instance", "The number of the instance that this script runs in, or 0.", instance});
}

}  // namespace passerby::sim
