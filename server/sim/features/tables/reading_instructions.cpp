#include "sim/core/blueprint.hpp"
#include "sim/core/scripting/inquiries.hpp"
#include "sim/definitions/category.hpp"
#include "sim/features/clock/calendar.hpp"
#include "sim/features/tables/operands.hpp"

namespace passerby::sim {
namespace {

using namespace script::parameter;
using records::RowQuery;

struct RowReading {
  Inquiries& inquiries;
  Calendar& calendar;

  template <RowQuery::Kind Kind>
  Outcome read(Run& run, Call& call) const {
    if (!call.resumed()) return ask(run, call, Kind);
    const records::Answer answer = inquiries.take_answer(run);
    if (!answer.has_rows()) throw Fault("the store could not be read");
    const records::Answer::Rows& found = answer.rows();
    run.weigh(8 * found.ByteSizeLong());
    if (Kind == RowQuery::KIND_GET && found.rows().empty()) return Outcome::fail("there is no such row");
    if (Kind == RowQuery::KIND_RANK && found.number() == 0)
      return Outcome::fail("the row is not among those");
    const Content& content = run.zone().content();
    call.put(0, Kind == RowQuery::KIND_GET    ? run.make_value(rows::describe(found.rows(0), content))
                : Kind == RowQuery::KIND_LIST ? run.make_value(rows::describe(found, content))
                                              : Value(static_cast<std::int64_t>(found.number())));
    return Outcome::next();
  }

  Outcome ask(Run& run, const Call& call, RowQuery::Kind kind) const {
    const bool has_key = kind == RowQuery::KIND_GET || kind == RowQuery::KIND_RANK;
    const std::size_t options = has_key ? 3 : 2;
    records::Query query;
    or_fault([&] {
      *query.mutable_rows() = rows::query_from(
          run.zone().content(), kind, call.text(1).view(),
          options < call.size() ? literal_at(run, call, options) : script::Literal::Fields());
      if (has_key) *query.mutable_rows()->mutable_key() = rows::key_from(literal_at(run, call, 2));
    });
    query.mutable_rows()->set_unix_ms(calendar.utc().time_since_epoch().count());
    return inquiries.ask(run, std::move(query));
  }
};

}  // namespace

void add_row_reading(Blueprint& blueprint) {
  script::InstructionSet& set = blueprint.add_zone_system<RowReading>();
  const script::Parameter options = optional(record("options"));
  set.begin_topic("Tables");
  set.add({.name = "get_row",
           .parameters = {output("row"), name_of(category::table), input("key")},
           .can_fail = true,
           .waits = true,
           .gives_records = true,
           .summary = "Reads a [row](tables.md#rows).",
           .example = R"(put_row "scores", "Ann", {points: 7}; get_row l, "scores", "Ann"; print l.points)",
           .function = builtin<&RowReading::read<RowQuery::KIND_GET>>});
  set.add(
      {.name = "list_rows",
       .parameters = {output("rows"), name_of(category::index), options},
       .waits = true,
       .gives_records = true,
       .summary =
           "Reads [a page of rows](tables.md#reading-in-order), in the order of their keys or of an index.",
       .example =
           R"(put_row "scores", "Ann", {points: 7}; list_rows l, "scores.best", {limit: 10}; length n, l; print n)",
       .function = builtin<&RowReading::read<RowQuery::KIND_LIST>>});
  set.add(
      {.name = "count_rows",
       .parameters = {output("count"), name_of(category::index), options},
       .waits = true,
       .summary = "Counts the rows of an index that `list_rows` would go through.",
       .example = R"(put_row "scores", "Ann", {points: 7}; count_rows n, "scores.best", {least: 8}; print n)",
       .function = builtin<&RowReading::read<RowQuery::KIND_COUNT>>});
  set.add({.name = "rank_row",
           .parameters = {output("rank"), name_of(category::index), input("key"), options},
           .can_fail = true,
           .waits = true,
           .summary = "A row's place among those, from 1.",
           .example = R"(put_row "scores", "Ann", {points: 7}; rank_row n, "scores.best", "Ann"; print n)",
           .function = builtin<&RowReading::read<RowQuery::KIND_RANK>>});
}

}  // namespace passerby::sim
