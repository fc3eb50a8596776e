#include "script/value.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "base/state_hash.hpp"
#include "base/unicode.hpp"
#include "script/fault.hpp"
#include "script/limits.hpp"

namespace passerby::script {
namespace {

void append_number(std::int64_t number, std::string& out) {
  const fmt::format_int digits(number);
  out.append(digits.data(), digits.size());
}

void append_quoted(const Value& value, std::string& out) {
  const std::string_view quote = value.type() == Type::text ? "\"" : "";
  value.append_to(out += quote);
  out += quote;
}

void append_list(const List& list, std::string& out) {
  out += '[';
  std::string_view separator;
  for (const Value& element : list.elements()) {
    if (out.size() > limits::text_bytes) return;
    append_quoted(element, out += std::exchange(separator, ", "));
  }
  out += ']';
}

void append_record(const Record& record, std::string& out) {
  out += '{';
  for (std::size_t index = 0; index < record.size(); ++index) {
    if (out.size() > limits::text_bytes) return;
    out.append(index == 0 ? "" : ", ").append(record.key_at(index).text().view()).append(": ");
    append_quoted(record.value_at(index), out);
  }
  out += '}';
}

std::optional<Value> record_from(const Literal::Fields& fields, memory::Arena& arena, Author author) {
  Record record;
  if (!record.pairs.prepare(arena, 2 * fields.size())) return std::nullopt;
  for (const auto& [name, each] : fields) {
    std::optional<memory::Text> key = memory::Text::make(arena, name);
    std::optional<Value> value = Value::from(each, arena, author);
    if (!key || !value) return std::nullopt;
    record.pairs.push(Value(std::move(*key)));
    record.pairs.push(std::move(*value));
  }
  return Value(std::move(record));
}

}  // namespace

std::optional<Value> Value::from(const Literal& literal, memory::Arena& arena, Author author) {
  if (literal.integer() != nullptr) return Value(*literal.integer());
  if (literal.text() != nullptr) {
    const std::string_view usual = author == Author::game ? gloss::of_line : "";
    std::optional<memory::Text> text =
        memory::Text::make(arena, {*literal.text(), literal.gloss ? *literal.gloss : usual});
    return text ? std::optional(Value(std::move(*text))) : std::nullopt;
  }
  if (literal.fields() != nullptr) return record_from(*literal.fields(), arena, author);
  List list;
  if (!list.prepare(arena, literal.elements()->size())) return std::nullopt;
  for (const Literal& each : *literal.elements()) {
    std::optional<Value> element = from(each, arena, author);
    if (!element) return std::nullopt;
    list.push(std::move(*element));
  }
  return Value(std::move(list));
}

std::span<const Value> Value::parts() const {
  if (type_ < Type::list) return {};
  return (type_ == Type::list ? list_ : record_.pairs).elements();
}

Literal Value::to_literal() const {
  if (type_ == Type::object) throw Fault("a reference means nothing outside its zone");
  if (type_ == Type::integer) return number_;
  if (type_ == Type::text) return Literal::of(text_.phrase());
  if (type_ == Type::list) {
    Literal::Elements elements;
    for (const Value& element : list_.elements()) elements.push_back(element.to_literal());
    return elements;
  }
  Literal::Fields fields;
  for (std::size_t index = 0; index < record_.size(); ++index)
    fields.emplace_hint(fields.end(), record_.key_at(index).text().view(),
                        record_.value_at(index).to_literal());
  return fields;
}

List::Bulk Value::bulk() const {
  if (type_ == Type::list) return list_.bulk();
  if (type_ == Type::record) return record_.pairs.bulk();
  return {.text_bytes = type_ == Type::text ? text_.view().size() : 0};
}

bool Value::operator==(const Value& other) const {
  if (type_ != other.type_) return false;
  if (type_ >= Type::list) return std::ranges::equal(parts(), other.parts());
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
    case Type::record: append_record(record_, out); break;
  }
}

void Value::append_to(std::string& out, gloss::Writer& gloss) const {
  const std::size_t offset = out.size();
  append_to(out);
  const std::string_view its_gloss =
      type_ == Type::text ? text_.phrase().gloss : (type_ == Type::integer ? gloss::of_number : "");
  gloss.add(offset, {std::string_view(out).substr(offset), its_gloss});
}

void Value::add_to(StateHash& hash) const {
  if (type_ >= Type::list) {
    hash.add(type_, parts().size());
    for (const Value& part : parts()) part.add_to(hash);
  } else if (type_ == Type::text) {
    hash.add(type_, text_.view(), text_.phrase().gloss);
  } else {
    hash.add(type_, number_);
  }
}

namespace {

/// As a script would write it, up to about that many bytes. A fault must not cost what the value weighs.
void append_briefly(const Value& value, std::string& out, std::size_t most) {
  if (value.type() == Type::text) {
    const std::string_view text = value.text().view();
    out.append("\"").append(text.substr(0, unicode::offset_of(text, most))).append("\"");
  } else if (value.type() < Type::list) {
    value.append_to(out);
  } else {
    const bool is_record = value.type() == Type::record;
    out += is_record ? '{' : '[';
    for (std::size_t index = 0; index < value.parts().size() && out.size() < most; ++index) {
      if (index > 0) out += is_record && index % 2 == 1 ? ": " : ", ";
      append_briefly(value.parts()[index], out, most);
    }
    out += is_record ? '}' : ']';
  }
}

}  // namespace

void Value::wrong_type(Type wanted) const {
  constexpr std::size_t most_shown = 60;
  if (type_ == Type::object) throw Fault("expected {}, and got {}", describe(wanted), describe(type_));
  std::string shown;
  append_briefly(*this, shown, 4 * most_shown);
  const std::size_t end = unicode::offset_of(shown, most_shown);
  throw Fault("expected {}, and got {}: {}{}", describe(wanted), describe(type_),
              unicode::printable(shown.substr(0, end)), end < shown.size() ? "…" : "");
}

}  // namespace passerby::script
