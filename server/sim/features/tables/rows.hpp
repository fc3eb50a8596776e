#pragma once

#include "protocol/records.hpp"
#include "script/literal.hpp"
#include "sim/definitions/content.hpp"

/// Rows, keys and queries between the forms that scripts and operators write and those that are stored. What
/// is not allowed throws `Refusal`.
namespace passerby::sim::rows {

void require_table(const Content& content, std::string_view table);
/// Whether `describe` gives every row one of that name.
bool is_added_field(std::string_view name);
records::ScriptValue key_from(const script::Literal& key);
/// It leaves out the fields that `describe` adds, so that a row which was read can be written back.
records::ScriptRecord fields_from(const script::Literal& record);
/// `order` is a table, or `table.index`. `options` is a record.
records::RowQuery query_from(const Content& content, records::RowQuery::Kind kind, std::string_view order,
                             const script::Literal& options);

/// Its fields, with its `key`, `version`, `expires` and `items`.
script::Literal::Fields describe(const records::Row& row, const Content& content);
/// Each also has its `cursor`.
script::Literal describe(const records::Answer::Rows& page, const Content& content);

/// What a script gets. Nothing if the row that it asked about is not there.
std::optional<script::Literal> result_of(records::RowQuery::Kind kind, const records::Answer::Rows& found,
                                         const Content& content);

}  // namespace passerby::sim::rows
