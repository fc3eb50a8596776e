#include "sim/core/blueprint.hpp"
#include "sim/features/tables/transactions.hpp"

namespace passerby::sim {

void add_row_reading(Blueprint& blueprint);
void add_row_writing(Blueprint& blueprint);
void add_escrow_instructions(Blueprint& blueprint);

void add_tables(Blueprint& blueprint) {
  constexpr std::size_t most_fields = 8;
  script::InstructionSet& set = blueprint.add_zone_system<Transactions>();
  set.add_directive(
      {".table", "name", 1, 1, "Declares a [stored table](tables.md), which all scripts can then use."});
  set.add_directive(
      {".index", "table.name[, field, …]", 1, 1 + most_fields,
       R"(Orders its rows by up to 8 fields, and then by key. `"-field"` puts the greatest first.)"});
  add_row_reading(blueprint);
  add_row_writing(blueprint);
  add_escrow_instructions(blueprint);
}

}  // namespace passerby::sim
