#pragma once

#include "base/refusal.hpp"
#include "sim/core/scripting/builtin.hpp"
#include "sim/core/zone_context.hpp"
#include "sim/features/tables/rows.hpp"

namespace passerby::sim {

/// For a built-in's operand. One that is far too large for the store is a fault before it is copied.
inline script::Literal literal_at(Run& run, const Call& call, std::size_t index) {
  const script::List::Bulk bulk = call.value(index).bulk();
  if (bulk.text_bytes + 2 * std::size_t{bulk.elements} > 4 * records::most_row_bytes)
    throw Fault("that is too large to leave the zone; a row may have {} bytes at most",
                records::most_row_bytes);
  run.charge_for(call.value(index));
  run.weigh(32 + std::size_t{bulk.elements} * 48 + bulk.text_bytes / 8);
  return call.value(index).to_literal();
}

/// To an operator it would be a refusal.
template <class Work>
auto or_fault(const Work& work) try {
  return work();
} catch (const Refusal& refusal) {
  throw Fault("{}", refusal.what());
}

/// For a built-in whose first operands are a table and a key.
inline records::Step step_on_row(Run& run, const Call& call) {
  return or_fault([&] {
    rows::require_table(run.zone().content(), call.text(0).view());
    records::Step step;
    step.mutable_table()->assign(call.text(0).view());
    *step.mutable_key() = rows::key_from(literal_at(run, call, 1));
    return step;
  });
}

/// For `get_row` and its kin, whose first operand is the output.
inline records::Query row_query(Run& run, const Call& call, records::RowQuery::Kind kind) {
  const bool has_key = kind == records::RowQuery::KIND_GET || kind == records::RowQuery::KIND_RANK;
  const std::size_t options = has_key ? 3 : 2;
  records::Query query;
  or_fault([&] {
    *query.mutable_rows() =
        rows::query_from(run.zone().content(), kind, call.text(1).view(),
                         options < call.size() ? literal_at(run, call, options) : script::Literal::Fields());
    if (has_key) *query.mutable_rows()->mutable_key() = rows::key_from(literal_at(run, call, 2));
  });
  return query;
}

inline Outcome give_rows(Run& run, Call& call, records::RowQuery::Kind kind,
                         const records::Answer::Rows& found) {
  run.weigh(8 * found.ByteSizeLong());
  const std::optional<script::Literal> result = rows::result_of(kind, found, run.zone().content());
  if (!result) return Outcome::fail("there is no such row");
  call.put(0, run.make_value(*result));
  return Outcome::next();
}

}  // namespace passerby::sim
