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

}  // namespace passerby::sim
