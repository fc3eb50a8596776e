#include "store/postgres/values.hpp"

#include <endian.h>

namespace passerby::store::postgres {

namespace {

// As the catalogue pg_type numbers them.
constexpr Oid bytea_type = 17;
constexpr Oid int8_type = 20;
constexpr Oid text_type = 25;

/// PostgreSQL's text cannot hold U+0000, so that is written as U+0001 and a digit, and so is U+0001 itself.
constexpr char escape = '\1';

std::string escaped(std::string_view text) {
  std::string out;
  for (const char character : text) {
    if (character == '\0' || character == escape) {
      out += {escape, character == escape ? '1' : '0'};
    } else {
      out += character;
    }
  }
  return out;
}

std::string unescaped(std::string_view text) {
  std::string out;
  for (std::size_t at = 0; at < text.size(); ++at)
    out += text[at] == escape && at + 1 < text.size() ? static_cast<char>(text[++at] - '0') : text[at];
  return out;
}

}  // namespace

Bindings::Bindings(sql::Parameters parameters) : formats(parameters.size(), 1) {
  bytes.reserve(parameters.size());
  for (const sql::Parameter& parameter : parameters) {
    std::string& encoded = bytes.emplace_back();
    Oid& type = types.emplace_back(text_type);
    if (const auto* number = std::get_if<std::int64_t>(&parameter)) {
      const std::uint64_t big_endian = htobe64(*number);
      encoded.assign(reinterpret_cast<const char*>(&big_endian), sizeof big_endian);
      type = int8_type;
    } else if (const auto* blob = std::get_if<sql::Blob>(&parameter)) {
      encoded = blob->bytes;
      type = bytea_type;
    } else if (const auto* text = std::get_if<std::string_view>(&parameter)) {
      encoded = escaped(*text);
    }
    values.push_back(std::holds_alternative<std::monostate>(parameter) ? nullptr : encoded.data());
    lengths.push_back(static_cast<int>(encoded.size()));
  }
}

std::string Answer::problem() const {
  const char* primary = PQresultErrorField(result_, PG_DIAG_MESSAGE_PRIMARY);
  return first_line(primary != nullptr ? primary : PQresultErrorMessage(result_));
}

/// Of any width, or a boolean.
std::int64_t Answer::integer(int column) const {
  const std::string_view digits = field(column);
  std::uint64_t number = !digits.empty() && (digits.front() & 0x80) != 0 ? UINT64_MAX : 0;
  for (const char digit : digits) number = number << 8 | static_cast<std::uint8_t>(digit);
  return static_cast<std::int64_t>(number);
}

std::string Answer::bytes(int column) const {
  return PQftype(result_, column) == text_type ? unescaped(field(column)) : std::string(field(column));
}

std::string_view Answer::field(int column) const {
  return {PQgetvalue(result_, row_, column), static_cast<std::size_t>(PQgetlength(result_, row_, column))};
}

}  // namespace passerby::store::postgres
