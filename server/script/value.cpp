#include "script/value.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "base/state_hash.hpp"
#include "script/fault.hpp"
#include "script/limits.hpp"

namespace passerby::script {
namespace {

void append_number(std::int64_t number, std::string& out) {
  const fmt::format_int digits(number);
  out.append(digits.data(), digits.size());
}

void append_list(const List& list, std::string& out) {
  out += '[';
  std::string_view separator;
  for (const Value& element : list.elements()) {
    if (out.size() > limits::text_bytes) return;
    const std::string_view quote = element.type() == Type::text ? "\"" : "";
    out.append(std::exchange(separator, ", ")).append(quote);
    element.append_to(out);
    out += quote;
  }
  out += ']';
}

}  // namespace

std::optional<Value> Value::from(const Literal& literal, memory::Arena& arena) {
  if (literal.integer() != nullptr) return Value(*literal.integer());
  if (literal.text() != nullptr) {
    std::optional<memory::Text> text = memory::Text::make(arena, *literal.text());
    return text ? std::optional(Value(std::move(*text))) : std::nullopt;
  }
  List list;
  if (!list.prepare(arena, literal.elements()->size())) return std::nullopt;
  for (const Literal& each : *literal.elements()) {
    std::optional<Value> element = from(each, arena);
    if (!element) return std::nullopt;
    list.push(std::move(*element));
  }
  return Value(std::move(list));
}

List::Bulk Value::bulk() const {
  if (type_ == Type::list) return list_.bulk();
  return {.text_bytes = type_ == Type::text ? text_.view().size() : 0};
}

bool Value::operator==(const Value& other) const {
  if (type_ != other.type_) return false;
  if (type_ == Type::list) return std::ranges::equal(list_.elements(), other.list_.elements());
  return type_ == Type::text ? text_.view() == other.text_.view() : number_ == other.number_;
}

void Value::append_to(std::string& out) const {
  switch (type_) {
    case Type::integer: append_number(number_, out); break;
    case Type::object:
      append_number(number_, out += "<object ");
      out += '>';
      break;
    case Type::text: out += text_.view(); break;
    case Type::list: append_list(list_, out); break;
  }
}

void Value::add_to(StateHash& hash) const {
  if (type_ == Type::list) {
    hash.add(type_, list_.size());
    for (const Value& element : list_.elements()) element.add_to(hash);
  } else if (type_ == Type::text) {
    hash.add(type_, text_.view());
  } else {
    hash.add(type_, number_);
  }
}

void Value::wrong_type(Type wanted) const {
  throw Fault("expected {}, and got {}", describe(wanted), describe(type_));
}

}  // namespace passerby::script
