#include "sim/features/tables/rows.hpp"

#include <fmt/format.h>

#include <boost/algorithm/hex.hpp>

#include "base/refusal.hpp"
#include "base/spelling.hpp"
#include "base/unicode.hpp"
#include "sim/core/scripting/packed_value.hpp"
#include "sim/features/items/item_messages.hpp"

namespace passerby::sim::rows {
namespace {

using script::Literal;

constexpr std::size_t longest_key_bytes = 500;
constexpr std::int64_t most_rows_at_once = 200;

[[noreturn]] void refuse(const std::string& message) {
  throw Refusal("bad_arguments", message);
}

records::ScriptValue part_from(const Literal& part) {
  if (part.type() >= script::Type::list)
    refuse(fmt::format("expected a number or a string, and got {}", script::describe(part.type())));
  if (part.text() != nullptr && part.text()->size() > 4 * longest_key_bytes)
    refuse("that is longer than any key or index");
  records::ScriptValue packed = pack(part);
  drop_glosses(packed);
  return packed;
}

std::span<const Literal> parts_of(const Literal& value) {
  return value.elements() != nullptr ? std::span(*value.elements()) : std::span(&value, 1);
}

std::string cursor_from(const Literal& after) try {
  const Literal* cursor = after.fields() != nullptr ? after.field("cursor") : &after;
  if (cursor != nullptr && *cursor == Literal(0)) return "";
  if (cursor == nullptr || cursor->text() == nullptr)
    refuse("'after' is a row of the page before, or its cursor");
  return boost::algorithm::unhex(*cursor->text());
} catch (const boost::algorithm::hex_decode_error&) {
  refuse("that is no row's cursor");
}

/// Whether it has all that `describe` adds.
bool is_as_read(const Literal& record) {
  return std::ranges::all_of(std::array{"expires", "items", "key", "version"},
                             [&](const char* name) { return record.field(name) != nullptr; });
}

void apply_option(const std::string& name, const Literal& value, records::RowQuery& query) {
  if (name == "match") {
    for (const Literal& part : parts_of(value)) *query.add_match() = part_from(part);
  } else if (name == "least" || name == "most") {
    *(name == "least" ? query.mutable_least() : query.mutable_most()) = part_from(value);
  } else if (name == "after") {
    query.set_after(cursor_from(value));
  } else if (name == "reverse") {
    query.set_reverse(value != Literal(0));
  } else if (name == "limit") {
    if (value.integer() == nullptr || *value.integer() < 1 || *value.integer() > most_rows_at_once)
      refuse(fmt::format("'limit' is from 1 to {}", most_rows_at_once));
    query.set_limit(static_cast<std::uint32_t>(*value.integer()));
  } else {
    refuse(fmt::format("there is no option '{}'; there are match, least, most, after, limit and reverse",
                       unicode::printable(name)));
  }
}

}  // namespace

void require_table(const Content& content, std::string_view table) {
  if (!content.stored_tables.contains(table))
    throw Refusal("not_found", fmt::format("no script declares the table '{}'{}", unicode::printable(table),
                                           Guess(table).consider_keys(content.stored_tables).hint()));
}

bool is_added_field(std::string_view name) {
  return name == "cursor" || name == "expires" || name == "items" || name == "key" || name == "version";
}

records::ScriptValue key_from(const Literal& key) {
  const std::span<const Literal> parts = parts_of(key);
  records::ScriptValue packed;
  std::size_t bytes = 0;
  for (const Literal& part : parts) {
    *packed.mutable_list()->add_elements() = part_from(part);
    bytes += part.text() != nullptr ? part.text()->size() + 3 : 9;
  }
  if (parts.empty() || bytes > longest_key_bytes)
    refuse(fmt::format("a key has from 1 to {} bytes", longest_key_bytes));
  return parts.size() == 1 ? packed.list().elements(0) : packed;
}

records::ScriptRecord fields_from(const Literal& record) {
  if (record.fields() == nullptr)
    refuse(fmt::format("expected a record, and got {}", script::describe(record.type())));
  records::ScriptRecord fields;
  for (const auto& [name, value] : *record.fields()) {
    if (is_added_field(name)) {
      if (is_as_read(record)) continue;
      refuse(fmt::format("every row has its own '{}'; give this field another name", name));
    }
    records::Variable& field = *fields.add_fields();
    field.set_name(name);
    *field.mutable_value() = pack(value);
  }
  // They must not be what makes a row too large.
  if (fields.ByteSizeLong() > records::most_row_bytes / 2) drop_glosses(fields);
  if (fields.ByteSizeLong() > records::most_row_bytes)
    refuse(fmt::format("a row may have {} bytes at most", records::most_row_bytes));
  return fields;
}

records::RowQuery query_from(const Content& content, records::RowQuery::Kind kind, std::string_view order,
                             const Literal& options) {
  constexpr std::uint32_t usual_limit = 50;
  const std::string table(order.substr(0, order.find('.')));
  require_table(content, table);
  records::RowQuery query;
  query.set_kind(kind);
  query.set_table(table);
  query.set_limit(usual_limit);
  if (table.size() < order.size()) {
    const std::vector<std::string>* fields =
        find_in(content.stored_tables.at(table), order.substr(table.size() + 1));
    if (fields == nullptr)
      throw Refusal("not_found", fmt::format("no script declares the index '{}'", unicode::printable(order)));
    query.mutable_index()->set_table(table);
    query.mutable_index()->mutable_fields()->Assign(fields->begin(), fields->end());
  } else if (kind == records::RowQuery::KIND_COUNT || kind == records::RowQuery::KIND_RANK) {
    refuse(fmt::format("that takes an index; '.index {}.all' is one in the order of the keys", table));
  }
  if (options.fields() == nullptr) refuse("the options are a record, such as {limit: 10}");
  for (const auto& [name, value] : *options.fields()) apply_option(name, value, query);
  if (query.has_index() && query.match_size() > query.index().fields_size())
    refuse(fmt::format("'match' has more values than the index has fields, which is {}",
                       query.index().fields_size()));
  return query;
}

Literal::Fields describe(const records::Row& row, const Content& content) {
  Literal::Fields fields;
  for (const records::Variable& field : row.fields().fields())
    fields[field.name()] = to_literal(field.value());
  Literal::Elements items;
  for (const records::Row::Escrow& held : row.items()) {
    Literal::Fields stack = fields_of(held.stack(), content);
    // Nothing that is bound can get into a row.
    stack.erase("bound");
    stack["id"] = static_cast<std::int64_t>(held.stack().id());
    stack["owner"] = static_cast<std::int64_t>(held.depositor());
    items.emplace_back(std::move(stack));
  }
  fields["key"] = to_literal(row.key());
  fields["version"] = static_cast<std::int64_t>(row.version());
  fields["expires"] = row.expiry_ms() / 1000;
  fields["items"] = std::move(items);
  return fields;
}

Literal describe(const records::Answer::Rows& page, const Content& content) {
  Literal::Elements all;
  for (int index = 0; index < page.rows_size(); ++index) {
    Literal::Fields row = describe(page.rows(index), content);
    row["cursor"] = boost::algorithm::hex_lower(page.cursors(index));
    all.emplace_back(std::move(row));
  }
  return all;
}

std::optional<Literal> result_of(records::RowQuery::Kind kind, const records::Answer::Rows& found,
                                 const Content& content) {
  if (kind == records::RowQuery::KIND_LIST) return describe(found, content);
  if (kind == records::RowQuery::KIND_GET)
    return found.rows().empty() ? std::nullopt : std::optional<Literal>(describe(found.rows(0), content));
  if (kind == records::RowQuery::KIND_RANK && found.number() == 0) return std::nullopt;
  return static_cast<std::int64_t>(found.number());
}

}  // namespace passerby::sim::rows
