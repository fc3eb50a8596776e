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
    return give_rows(run, call, Kind, answer.rows());
  }

  Outcome ask(Run& run, const Call& call, RowQuery::Kind kind) const {
    records::Query query = row_query(run, call, kind);
    query.mutable_rows()->set_unix_ms(calendar.utc().time_since_epoch().count());
    return inquiries.ask(run, std::move(query));
  }
};

}  // namespace

void add_row_reading(Blueprint& blueprint) {
  script::InstructionSet& set = blueprint.add_zone_system<RowReading>();
  const script::Parameter options = options_among("after least limit match most reverse");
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
