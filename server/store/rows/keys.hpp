#pragma once

#include <optional>
#include <string>

#include "protocol/records.hpp"

/// A game's own tables. The caller holds the connection, within a transaction.
namespace passerby::store::rows {

// Values as bytes that sort as the values do, so that one index of the database serves for any fields.

std::string encode_key(const records::ScriptValue& key);
/// Where the row is in that order. Nothing if it lacks a field, or has a list or a record there.
std::optional<std::string> encode_entry(const records::Index& index, const records::Row& row);

struct Range {
  std::string first;
  std::string beyond;
};

/// Of the keys or the entries that the query asks for.
Range range_of(const records::RowQuery& query);

}  // namespace passerby::store::rows
