#include "sim/core/blueprint.hpp"
#include "sim/definitions/category.hpp"
#include "sim/features/tables/operands.hpp"
#include "sim/features/tables/transactions.hpp"

namespace passerby::sim {
namespace {

using namespace script::parameter;
using records::Step;

void as_put(Run& run, const Call& call, Step& step) {
  *step.mutable_put() = rows::fields_from(literal_at(run, call, 2));
}

void as_update(Run& run, const Call& call, Step& step) {
  *step.mutable_update() = rows::fields_from(literal_at(run, call, 2));
}

void as_addition(Run& /*run*/, const Call& call, Step& step) {
  Step::Addition& addition = *step.mutable_add();
  addition.set_field(
      rows::fields_from(script::Literal::Fields{{std::string(call.text(2).view()), 0}}).fields(0).name());
  addition.set_amount(call.integer(3));
  addition.set_least(call.size() > 4 ? call.integer(4) : INT64_MIN);
  addition.set_most(call.size() > 5 ? call.integer(5) : INT64_MAX);
}

void as_removal(Run& /*run*/, const Call& /*call*/, Step& step) {
  step.set_remove(true);
}

void as_expiry(Run& /*run*/, const Call& call, Step& step) {
  constexpr std::chrono::milliseconds longest = std::chrono::years(1000);
  step.set_lifetime_ms(std::min(Run::duration(call, 2), longest).count());
}

void as_requirement(Run& /*run*/, const Call& call, Step& step) {
  // No row has the version 0, which a script may have for one that it did not find.
  if (call.size() > 2 && call.integer(2) == 0) return step.set_require_absence(true);
  step.set_require(call.size() > 2 ? call.integer(2) : 0);
}

void as_absence(Run& /*run*/, const Call& /*call*/, Step& step) {
  step.set_require_absence(true);
}

struct RowWriting {
  Committer& committer;
  Transactions& transactions;

  template <auto Fill>
  Outcome write(Run& run, Call& call) const {
    Step step = step_on_row(run, call);
    or_fault([&] { Fill(run, call, step); });
    transactions.add(run, call, std::move(step));
    return Outcome::next();
  }

  Outcome confirm(Run& run, Call& call) const {
    if (!call.resumed()) return transactions.await_verdict();
    return transactions.take_verdict(run)
               ? Outcome::fail("the store refused the transaction; 'verdict' says why")
               : Outcome::next();
  }

  Outcome verdict(Run& run, Call& call) const {
    if (!call.resumed()) return transactions.await_verdict();
    const Transactions::Refused refusal = transactions.take_verdict(run).value_or(Transactions::Refused());
    call.put(0,
             run.make_value(script::Literal::Fields{{"cause", refusal.cause()}, {"table", refusal.table()}}));
    return Outcome::next();
  }

  Outcome new_id(Run& run, Call& call) const {
    if (committer.is_congested(run.zone().now)) throw Fault("no id can be made while saving is behind");
    call.put(0, Value(static_cast<std::int64_t>(committer.new_id())));
    return Outcome::next();
  }
};

}  // namespace

void add_row_writing(Blueprint& blueprint) {
  script::InstructionSet& set = blueprint.add_zone_system<RowWriting>();
  const script::Parameter table = name_of(category::table);
  set.begin_topic("Tables");
  set.add({.name = "put_row",
           .parameters = {table, input("key"), record("fields")},
           .summary =
               "Makes a row, or replaces all its fields. This and the next ones are steps of the run's "
               "[transaction](tables.md#transactions).",
           .example = R"(put_row "scores", "Ann", {points: 7})",
           .function = builtin<&RowWriting::write<as_put>>});
  set.add({.name = "update_row",
           .parameters = {table, input("key"), record("fields")},
           .summary = "The same, but its other fields stay.",
           .example = R"(update_row "scores", "Ann", {title: "Dame"})",
           .function = builtin<&RowWriting::write<as_update>>});
  set.add({.name = "add_to_row",
           .parameters = {table, input("key"), string("field"), number("amount"), optional(number("least")),
                          optional(number("most"))},
           .summary =
               "Adds to a field, which starts at 0. The transaction is refused if the sum is out of bounds.",
           .example = R"(add_to_row "scores", "Ann", "points", -1, 0; confirm; iffail no)",
           .function = builtin<&RowWriting::write<as_addition>>});
  set.add({.name = "delete_row",
           .parameters = {table, input("key")},
           .summary = "Deletes a row, if there is one. Its items go back by letter to those who put them in.",
           .example = R"(delete_row "scores", "Ann")",
           .function = builtin<&RowWriting::write<as_removal>>});
  set.add(
      {.name = "expire_row",
       .parameters = {table, input("key"), number("duration")},
       .summary = "Has the row deleted after that long by the wall clock. With 0 it lasts for ever.",
       .example =
           R"(put_row "scores", "Ann", {}; expire_row "scores", "Ann", 1s; wait 2s; get_row l, "scores", "Ann"; iffail no)",
       .function = builtin<&RowWriting::write<as_expiry>>});
  set.add({.name = "require_row",
           .parameters = {table, input("key"), optional(number("version"))},
           .stake = script::Stake::condition,
           .summary = "Has the transaction refused unless the row is there, and still of that version. "
                      "Version 0 means no row.",
           .example = R"(require_row "scores", "Ann"; confirm; iffail no)",
           .function = builtin<&RowWriting::write<as_requirement>>});
  set.add({.name = "require_no_row",
           .parameters = {table, input("key")},
           .stake = script::Stake::condition,
           .summary = "Has it refused if the row is there.",
           .example = R"(require_no_row "scores", "Ann"; confirm; jump yes)",
           .function = builtin<&RowWriting::write<as_absence>>});
  set.add({.name = "confirm",
           .can_fail = true,
           .waits = true,
           .summary = "Waits until the run's transaction is stored, and fails if it was refused.",
           .example = R"(put_row "scores", "Ann", {}; confirm; jump yes)",
           .function = builtin<&RowWriting::confirm>});
  set.add({.name = "verdict",
           .parameters = {output("record")},
           .waits = true,
           .gives_records = true,
           .summary = "The same, but it gives [the `cause`](tables.md#transactions) and the `table` of a "
                      "refusal. Both are empty if there was none.",
           .example = R"(require_row "scores", "Ann"; verdict l; print l)",
           .function = builtin<&RowWriting::verdict>});
  set.add({.name = "new_id",
           .parameters = {output("number")},
           .summary = "A number that this world has never given out before, for a key.",
           .example = R"(new_id n; put_row "scores", n, {})",
           .function = builtin<&RowWriting::new_id>});
}

}  // namespace passerby::sim
