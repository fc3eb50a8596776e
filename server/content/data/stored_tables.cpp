#include "content/data/stored_tables.hpp"

#include <fmt/core.h>

#include "sim/definitions/category.hpp"
#include "sim/features/tables/rows.hpp"

namespace passerby::content {
namespace {

constexpr std::size_t longest_table_name = 100;
constexpr std::size_t most_indexes_of_a_table = 16;

void declare_index(const script::Declaration& declaration, const Location& where, Loading& loading) {
  const std::string name = word_in(declaration.operands[0], where);
  const std::size_t dot = name.find('.');
  if (dot == std::string::npos) throw SourceError(where, "write '.index table.name, field, …'");
  loading.require(sim::category::table, name.substr(0, dot), where);
  std::vector<std::string> fields;
  for (const script::Literal& operand : std::span(declaration.operands).subspan(1)) {
    const std::string& field = fields.emplace_back(word_in(operand, where));
    if (sim::rows::is_added_field(std::string_view(field).substr(field.starts_with('-') ? 1 : 0)))
      throw SourceError(
          where, fmt::format("'{}' is no field that a script sets; every index ends in the key", field));
  }
  auto& indexes = loading.content.stored_tables[name.substr(0, dot)];
  if (indexes.try_emplace(name.substr(dot + 1), fields).first->second != fields)
    throw SourceError(where, fmt::format("the index '{}' is declared with other fields elsewhere", name));
  if (indexes.size() > most_indexes_of_a_table)
    throw SourceError(where, fmt::format("a table may have {} indexes at most", most_indexes_of_a_table));
}

}  // namespace

void declare_stored_tables(Loading& loading) {
  for_each_declaration(loading, ".table", [&](const script::Declaration& each, const Location& where) {
    const std::string name = word_in(each.operands[0], where);
    if (name.size() > longest_table_name || name.find_first_of("./") != std::string::npos)
      throw SourceError(
          where, fmt::format("a table's name has {} bytes at most, and no dot or slash", longest_table_name));
    loading.content.stored_tables.try_emplace(name);
  });
  for_each_declaration(loading, ".index", [&](const script::Declaration& each, const Location& where) {
    declare_index(each, where, loading);
  });
}

}  // namespace passerby::content
