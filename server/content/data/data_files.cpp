#include "content/data/data_files.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "base/spelling.hpp"
#include "base/unicode.hpp"
#include "content/behaviours.hpp"
#include "content/data/spreadsheet.hpp"
#include "content/feature_configs.hpp"
#include "content/game_files.hpp"
#include "content/json_file.hpp"
#include "script/limits.hpp"
#include "sim/definitions/category.hpp"

namespace passerby::content {
namespace {

using script::Literal;

constexpr std::size_t most_data_file_bytes = std::size_t{32} << 20;

/// What a `.column` says. With no column, it is about the file's keys.
struct ColumnRule {
  std::string column;
  std::string_view kind;
  Location declared;
};

using ColumnRules = sim::ByName<std::vector<ColumnRule>>;

std::string_view kind_named(const Literal& word, const Location& where) {
  namespace category = sim::category;
  std::vector kinds{category::item,   category::kind,   category::map,  category::skill,
                    category::status, category::script, category::shop, category::projectile};
  for (const FeatureConfig& config : feature_configs()) kinds.push_back(config.category);
  const auto found = std::ranges::find(kinds, word.text() != nullptr ? unicode::fold(*word.text()) : "");
  if (found == kinds.end())
    throw SourceError(where, fmt::format("a column can name one of: {}", fmt::join(kinds, ", ")));
  return *found;
}

ColumnRules column_rules(Loading& loading) {
  ColumnRules rules;
  std::set<std::string> seen;
  for_each_declaration(loading, ".column", [&](const script::Declaration& each, const Location& where) {
    const std::string path = word_in(each.operands[0], where);
    const std::size_t dot = std::min(path.find('.'), path.size());
    if (seen.insert(path + ' ' + each.operands[1].spelling()).second)
      rules[path.substr(0, dot)].push_back(
          {path.substr(std::min(dot + 1, path.size())), kind_named(each.operands[1], where), where});
  });
  return rules;
}

/// A list names by its elements, and a record by its keys.
void check_names(const Literal& cell, const ColumnRule& rule, const Location& where, Loading& loading) {
  if (loading.diagnostics.error_count() >= script::limits::errors) return;
  if (cell.elements() != nullptr) {
    for (const Literal& element : *cell.elements()) check_names(element, rule, where, loading);
  } else if (cell.fields() != nullptr) {
    for (const auto& [key, value] : *cell.fields()) check_names(key, rule, where, loading);
  } else if (const std::string name = cell.text() != nullptr ? *cell.text() : cell.spelling();
             !name.empty()) {
    loading.diagnostics.attempt([&] {
      rule.kind == sim::category::script ? void(loading.use_script(name, where))
                                         : loading.require(rule.kind, name, where);
    });
  }
}

void lack_column(const ColumnRule& rule, const Guess& guess, Loading& loading) {
  loading.diagnostics.error(rule.declared, fmt::format("the file has no column '{}'{}",
                                                       unicode::printable(rule.column), guess.hint()));
}

sim::DataFile load_spreadsheet(const std::string& path, std::span<const ColumnRule> rules, Loading& loading) {
  const SourceFile source = SourceFile::read(path, most_data_file_bytes, loading.encoding);
  Spreadsheet sheet = read_spreadsheet(source, loading.diagnostics);
  for (const ColumnRule& rule : rules) {
    const std::string& column = rule.column.empty() ? sheet.columns.front() : rule.column;
    if (column.empty() || std::ranges::count(sheet.columns, column) == 0) {
      lack_column(rule, Guess(column).consider_all(sheet.columns), loading);
      continue;
    }
    for (std::size_t row = 0; row < sheet.offsets.size(); ++row)
      check_names(*(*sheet.file.value.elements())[row].field(column), rule, source.locate(sheet.offsets[row]),
                  loading);
  }
  return std::move(sheet.file);
}

void check_json_column(const JsonNode& root, const ColumnRule& rule, Loading& loading) {
  const std::vector<JsonNode> rows = root.value().is_object() ? root.members() : root.elements();
  Guess guess(rule.column);
  bool has_it = rows.empty() || rule.column.empty();
  for (const JsonNode& row : rows) {
    if (rule.column.empty()) check_names(row.key(), rule, row.key_location(), loading);
    if (rule.column.empty() || !row.value().is_object()) continue;
    for (const JsonNode& cell : row.members()) {
      if (!has_it) guess.consider(cell.key());
      if (cell.key() != rule.column || cell.value().is_null()) continue;
      has_it = true;
      check_names(literal_in(cell), rule, cell.location(), loading);
    }
  }
  if (!has_it) lack_column(rule, guess, loading);
}

sim::DataFile load_json_data(const std::string& path, std::span<const ColumnRule> rules, Loading& loading) {
  const JsonFile file(SourceFile::read(path, most_data_file_bytes, loading.encoding));
  sim::DataFile data{literal_in(file.root())};
  for (const ColumnRule& rule : rules) check_json_column(file.root(), rule, loading);
  return data;
}

}  // namespace

void load_data(const std::filesystem::path& game, Loading& loading, Columns columns) {
  ColumnRules rules = columns == Columns::checked ? column_rules(loading) : ColumnRules();
  for (const std::filesystem::path& path : data_files(game)) {
    loading.sources.insert(path);
    const std::string name = path.stem();
    const bool is_read = loading.diagnostics.attempt([&] {
      if (loading.content.data.contains(name))
        throw SourceError({path},
                          fmt::format("another data file is named '{}' too", unicode::printable(name)));
      loading.content.data[name] =
          (path.extension() == ".json" ? load_json_data : load_spreadsheet)(path, rules[name], loading);
    });
    if (!is_read) loading.unreadable.insert({sim::category::data, sim::category::data_file});
  }
  for (const auto& [file, of_file] : rules) {
    for (const ColumnRule& rule : of_file)
      loading.diagnostics.attempt(
          [&, &name = file] { loading.require(sim::category::data_file, name, rule.declared); });
  }
}

}  // namespace passerby::content
