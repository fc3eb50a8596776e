#include <memory>

#include "script/vm/arithmetic.hpp"
#include "sim/core/blueprint.hpp"
#include "sim/core/scripting/builtin.hpp"
#include "sim/core/scripting/packed_value.hpp"
#include "sim/features/variables/drafts.hpp"
#include "sim/features/variables/world_variables.hpp"

namespace passerby::sim {
namespace {

using namespace script::parameter;

using records::ScriptValue;

using script::Host;

using script::SharedVariable;

using Variables = google::protobuf::RepeatedPtrField<records::Variable>;

/// A player's record is written whole, so its values are kept short.
constexpr std::size_t most_saved_bytes = std::size_t{16} << 10;

Value value_or_initial(Host& host, const ScriptValue* saved, const SharedVariable& variable) {
  return saved == nullptr ? host.make_value(variable.initial, script::Author::game) : unpack(host, *saved);
}

void require_savable(Host& host, const Value& value) {
  const std::size_t bytes = packed_bytes(host, value);
  if ((value.type() == script::Type::text ? value.text().view().size() : bytes) > most_saved_bytes)
    throw Fault("a saved string or list may have {} bytes at most", most_saved_bytes);
}

ScriptValue to_save(Host& host, const Value& value) {
  require_savable(host, value);
  host.weigh(packing_weight(value));
  ScriptValue packed;
  pack_into(value, packed);
  return packed;
}

/// A commit cannot fault, so part of the packing is weighed beforehand, where the run's limit sees it. With
/// more than a quarter, loops over players' lists that are well within the count would be too heavy.
void pay_deposit(Run& run, Drafts::Draft& draft) {
  const std::size_t due = packing_weight(*draft.value) / 4;
  if (due <= draft.deposit) return;
  run.weigh(due - draft.deposit);
  draft.deposit = due;
}

void pack_draft(Run& run, const Drafts::Draft& draft, ScriptValue& saved) {
  const std::size_t due = packing_weight(*draft.value);
  if (due > draft.deposit) run.weigh(due - draft.deposit);
  pack_into(*draft.value, saved);
}

const ScriptValue* look_up(const SavedVariables::Table& table, const SharedVariable& variable) {
  const auto found = table.find(variable.name);
  return found == table.end() ? nullptr : &found->second;
}

// Where each scope keeps its variables. `find` gives null for one that was never set.

Variables& of_player(Player& player) {
  return *player.record->mutable_variables();
}

Variables& of_account(Player& player) {
  return *player.record->mutable_shared()->mutable_variables();
}

template <Variables& (*List)(Player&)>
struct InRecord {
  static Player* carrier(const Run& run) { return &run.player(); }

  static ScriptValue* find(SavedVariables& /*all*/, Run& run, const Drafts::Draft& draft) {
    Variables& variables = List(*draft.carrier);
    run.weigh(static_cast<std::size_t>(variables.size()) / 2);
    const auto found = std::find_if(variables.begin(), variables.end(),
                                    [&](const auto& each) { return each.name() == draft.variable->name; });
    return found == variables.end() ? nullptr : found->mutable_value();
  }

  static void store(SavedVariables& all, Run& run, const Drafts::Draft& draft) {
    ScriptValue* saved = find(all, run, draft);
    if (saved == nullptr) {
      records::Variable& added = *List(*draft.carrier).Add();
      added.set_name(draft.variable->name);
      saved = added.mutable_value();
    }
    pack_draft(run, draft, *saved);
    all.note_change(*draft.carrier);
  }
};

struct InZone {
  static Player* carrier(const Run& /*run*/) { return nullptr; }

  static const ScriptValue* find(SavedVariables& all, Run& /*run*/, const Drafts::Draft& draft) {
    return look_up(all.of_zone(), *draft.variable);
  }

  static void store(SavedVariables& all, Run& run, const Drafts::Draft& draft) {
    run.weigh(Run::heavy);
    ScriptValue& saved = all.of_zone()[draft.variable->name];
    pack_draft(run, draft, saved);
    all.note_change(draft.variable->name);
  }
};

struct InWorld {
  static Player* carrier(const Run& /*run*/) { return nullptr; }

  static const ScriptValue* find(SavedVariables& all, Run& /*run*/, const Drafts::Draft& draft) {
    return look_up(all.of_world(), *draft.variable);
  }
};

std::unique_ptr<records::WorldChange> change_to(Host& host, const SharedVariable& variable) {
  host.weigh(Run::heavy);
  auto change = std::make_unique<records::WorldChange>();
  change->set_name(variable.name);
  *change->mutable_initial() = pack(variable.initial);
  host.weigh(4 * change->initial().ByteSizeLong());
  return change;
}

struct Scopes {
  Committer& committer;
  SavedVariables& variables;
  Drafts& drafts;

  template <class Keeper>
  Value get_saved(Run& run, const SharedVariable& variable) const {
    Drafts::Draft& draft = drafts.of(run, variable, Keeper::carrier(run));
    if (!draft.value) draft.value = value_or_initial(run, Keeper::find(variables, run, draft), variable);
    return *draft.value;
  }

  template <class Keeper>
  void set_saved(Run& run, const SharedVariable& variable, const Value& value) const {
    Drafts::Draft& draft = drafts.of(run, variable, Keeper::carrier(run));
    require_savable(run, value);
    draft.value = value;
    draft.store = Keeper::store;
    pay_deposit(run, draft);
  }

  void queue_at_end_of_run(Run& run, std::unique_ptr<records::WorldChange> change) const {
    run.journal().on_commit([this, made = std::move(change)] { variables.change_world(std::move(*made)); });
  }

  void set_of_world(Run& run, const SharedVariable& variable, const Value& value) const {
    auto change = change_to(run, variable);
    *change->mutable_set() = to_save(run, value);
    variables.foresee(variable.name, std::nullopt, run.journal());
    queue_at_end_of_run(run, std::move(change));
  }

  void add_to_world(Run& run, const SharedVariable& variable, std::int64_t amount) const {
    // The realm has the last word, but what is wrong by all that this zone knows is the script's fault.
    if (const std::optional<Wide> added = variables.foresee(variable.name, amount, run.journal())) {
      const Wide sum = get_saved<InWorld>(run, variable).integer() + *added;
      if (sum < INT64_MIN || sum > INT64_MAX) throw Fault("overflow: the result does not fit in 64 bits");
    }
    auto change = change_to(run, variable);
    change->set_origin(run.task->fiber.image->program().name + ".npc");
    change->set_add(amount);
    queue_at_end_of_run(run, std::move(change));
  }

  Outcome compare_and_set(Run& run, Call& call) const {
    if (call.resumed())
      return run.task->fulfilled ? Outcome::next() : Outcome::fail("the variable had another value");
    if (committer.is_congested(run.zone().now))
      throw Fault("the realm cannot be asked while saving is behind");
    auto change = change_to(run, call.variable(0));
    *change->mutable_expected() = to_save(run, call.value(1));
    *change->mutable_set() = to_save(run, call.value(2));
    run.journal().on_commit(
        [this, &run, made = std::move(change)] { variables.swap_in_world(std::move(*made), *run.task); });
    return Outcome::await();
  }
};

}  // namespace

void add_variables(Blueprint& blueprint) {
  blueprint.add_realm_system<WorldVariables>();
  blueprint.add_zone_system<SavedVariables>();
  blueprint.add_zone_system<Drafts>();
  script::InstructionSet& set = blueprint.add_zone_system<Scopes>();
  set.add_scope({"player", builtin<&Scopes::get_saved<InRecord<of_player>>>,
                 builtin<&Scopes::set_saved<InRecord<of_player>>>, nullptr, true});
  set.add_scope({"account", builtin<&Scopes::get_saved<InRecord<of_account>>>,
                 builtin<&Scopes::set_saved<InRecord<of_account>>>, nullptr, true});
  set.add_scope({"zone", builtin<&Scopes::get_saved<InZone>>, builtin<&Scopes::set_saved<InZone>>});
  set.add_scope({"world", builtin<&Scopes::get_saved<InWorld>>, builtin<&Scopes::set_of_world>,
                 builtin<&Scopes::add_to_world>});
  set.begin_topic("Saved variables");
  set.add({.name = "compare_and_set",
           .parameters = {variable_of("world"), input("expected"), input("value")},
           .can_fail = true,
           .waits = true,
           .summary = "Sets a `world.` variable if it has the expected value. Waits for the realm's answer.",
           .example = R"(compare_and_set world.champion, "", name; iffail no; jump yes)",
           .function = builtin<&Scopes::compare_and_set>});
}

}  // namespace passerby::sim
