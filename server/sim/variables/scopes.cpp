#include <memory>

#include "script/vm/arithmetic.hpp"
#include "sim/scripting/builtin.hpp"
#include "sim/scripting/packed_value.hpp"

namespace passerby::sim {
namespace {

using namespace script::parameter;
using records::ScriptValue;
using script::Host;
using script::SharedVariable;
using Variables = google::protobuf::RepeatedPtrField<records::Variable>;

/// A player's record is written whole, so its values are kept short.
constexpr std::size_t most_saved_bytes = std::size_t{16} << 10;

Run& run_of(Host& host) {
  return static_cast<Run&>(host);
}

Value value_or_initial(Host& host, const ScriptValue* saved, const SharedVariable& variable) {
  if (saved == nullptr) {
    const ScriptValue initial = pack(variable.initial);
    return value_or_initial(host, &initial, variable);
  }
  std::optional<Value> value = unpack(*saved, host.arena());
  if (!value) Host::out_of_memory();
  host.charge_for(*value);
  host.weigh(value->bulk().elements);
  return std::move(*value);
}

ScriptValue to_save(Host& host, const Value& value) {
  ScriptValue packed = pack(host, value);
  if ((packed.has_list() ? packed.ByteSizeLong() : packed.text().size()) > most_saved_bytes)
    throw Fault("a saved string or list may have {} bytes at most", most_saved_bytes);
  host.weigh(Run::heavy / 4);
  return packed;
}

/// Replaces a value that stays where it is for the rest of the run.
void overwrite(Host& host, ScriptValue& saved, ScriptValue value) {
  host.journal().on_undo([&saved, old = std::make_unique<ScriptValue>(
                                      std::exchange(saved, std::move(value)))] { saved = *old; });
}

Variables& of_player(Player& player) {
  return *player.record->mutable_variables();
}

Variables& of_account(Player& player) {
  return *player.record->mutable_shared()->mutable_variables();
}

ScriptValue* find_carried(Host& host, Variables& variables, const std::string& name) {
  host.weigh(static_cast<std::size_t>(variables.size()));
  const auto found =
      std::find_if(variables.begin(), variables.end(), [&](const auto& each) { return each.name() == name; });
  return found == variables.end() ? nullptr : found->mutable_value();
}

template <Variables& (*List)(Player&)>
Value get_carried(Host& host, const SharedVariable& variable) {
  return value_or_initial(host, find_carried(host, List(run_of(host).player()), variable.name), variable);
}

template <Variables& (*List)(Player&)>
void set_carried(Host& host, const SharedVariable& variable, const Value& value) {
  Player& player = run_of(host).player();
  Variables& variables = List(player);
  ScriptValue* saved = find_carried(host, variables, variable.name);
  if (saved == nullptr) {
    records::Variable& added = *variables.Add();
    added.set_name(variable.name);
    saved = added.mutable_value();
    host.journal().on_undo([&variables] { variables.RemoveLast(); });
  }
  overwrite(host, *saved, to_save(host, value));
  host.journal().on_commit(
      [&commits = run_of(host).systems.commits, &player] { commits.mark_unsaved(player); });
}

Value look_up(Host& host, const SavedVariables::Table& table, const SharedVariable& variable) {
  const auto found = table.find(variable.name);
  return value_or_initial(host, found == table.end() ? nullptr : &found->second, variable);
}

Value get_of_zone(Host& host, const SharedVariable& variable) {
  return look_up(host, run_of(host).systems.variables.of_zone(), variable);
}

void set_of_zone(Host& host, const SharedVariable& variable, const Value& value) {
  Systems& systems = run_of(host).systems;
  SavedVariables::Table& table = systems.variables.of_zone();
  const auto [entry, is_new] = table.try_emplace(variable.name);
  if (is_new) host.journal().on_undo([&table, added = entry] { table.erase(added); });
  overwrite(host, entry->second, to_save(host, value));
  if (systems.zone.is_instance()) return;
  host.journal().on_commit([&systems, changed = entry] {
    systems.committer.put(records::entry_for(changed->first, changed->second));
  });
}

Value get_of_world(Host& host, const SharedVariable& variable) {
  return look_up(host, run_of(host).systems.variables.of_world(), variable);
}

std::unique_ptr<records::WorldChange> change_to(Host& host, const SharedVariable& variable) {
  host.weigh(Run::heavy);
  auto change = std::make_unique<records::WorldChange>();
  change->set_name(variable.name);
  *change->mutable_initial() = pack(variable.initial);
  return change;
}

void queue_at_end_of_run(Host& host, std::unique_ptr<records::WorldChange> change) {
  host.journal().on_commit([&variables = run_of(host).systems.variables, made = std::move(change)] {
    variables.change_world(std::move(*made));
  });
}

void set_of_world(Host& host, const SharedVariable& variable, const Value& value) {
  auto change = change_to(host, variable);
  *change->mutable_set() = to_save(host, value);
  queue_at_end_of_run(host, std::move(change));
}

void add_to_world(Host& host, const SharedVariable& variable, std::int64_t amount) {
  // The realm has the last word, but what is wrong even by our copy is the script's fault.
  std::int64_t foreseen = get_of_world(host, variable).integer();
  script::arithmetic::add(foreseen, amount);
  auto change = change_to(host, variable);
  change->set_add(amount);
  queue_at_end_of_run(host, std::move(change));
}

Outcome compare_and_set(Run& run, Call& call) {
  if (call.resumed())
    return run.task->fulfilled ? Outcome::next() : Outcome::fail("the variable had another value");
  if (run.systems.committer.is_congested(run.zone().now))
    throw Fault("the realm cannot be asked while saving is behind");
  auto change = change_to(run, call.variable(0));
  *change->mutable_expected() = to_save(run, call.value(1));
  *change->mutable_set() = to_save(run, call.value(2));
  run.journal().on_commit(
      [&run, made = std::move(change)] { run.systems.variables.swap_in_world(std::move(*made), *run.task); });
  return Outcome::await();
}

}  // namespace

void add_saved_variables(script::InstructionSet& set) {
  set.add_scope({"player", get_carried<of_player>, set_carried<of_player>, nullptr, true});
  set.add_scope({"account", get_carried<of_account>, set_carried<of_account>, nullptr, true});
  set.add_scope({"zone", get_of_zone, set_of_zone});
  set.add_scope({"world", get_of_world, set_of_world, add_to_world});
  set.begin_topic("Saved variables");
  set.add({.name = "compare_and_set",
           .parameters = {variable_of("world"), input("expected"), input("value")},
           .can_fail = true,
           .waits = true,
           .summary = "Sets a `world.` variable if it has the expected value. Waits for the realm's answer.",
           .example = R"(compare_and_set world.champion, "", name; iffail no; jump yes)",
           .function = builtin<compare_and_set>});
}

}  // namespace passerby::sim
