#include "sim/core/scripting/packed_value.hpp"

#include <google/protobuf/io/coded_stream.h>

#include <cstdint>

#include "script/fault.hpp"

namespace passerby::sim {

using script::Type;
using script::Value;

namespace {

using google::protobuf::io::CodedOutputStream;

/// Each element is a message on the heap, and is copied on its way to the store.
constexpr std::size_t packed_element_weight = 32;

/// Of a field with a one-byte tag that holds so many bytes.
std::size_t field_bytes(std::size_t contents) {
  return 1 + CodedOutputStream::VarintSize64(contents) + contents;
}

std::size_t bytes_when_packed(const Value& value) {
  if (value.type() == Type::integer) {
    const std::int64_t number = value.integer();
    const std::uint64_t zigzag =
        static_cast<std::uint64_t>(number) << 1 ^ static_cast<std::uint64_t>(number >> 63);
    return 1 + CodedOutputStream::VarintSize64(zigzag);
  }
  if (value.type() == Type::text) return field_bytes(value.text().view().size());
  if (value.type() == Type::object)
    throw script::Fault("a reference cannot be saved, and cannot leave its zone");
  std::size_t bytes = 0;
  if (value.type() == Type::list) {
    for (const Value& element : value.parts()) bytes += field_bytes(bytes_when_packed(element));
    return field_bytes(bytes);
  }
  const script::Record& record = value.record();
  for (std::size_t index = 0; index < record.size(); ++index)
    bytes += field_bytes(bytes_when_packed(record.key_at(index)) +
                         field_bytes(bytes_when_packed(record.value_at(index))));
  return field_bytes(bytes);
}

std::optional<Value> unpack_record(const records::ScriptRecord& packed, memory::Arena& arena) {
  script::Record record;
  if (!record.pairs.prepare(arena, 2 * static_cast<std::size_t>(packed.fields_size()))) return std::nullopt;
  for (const records::Variable& field : packed.fields()) {
    std::optional<memory::Text> key = memory::Text::make(arena, field.name());
    std::optional<Value> value = unpack(field.value(), arena);
    if (!key || !value) return std::nullopt;
    record.pairs.push(Value(std::move(*key)));
    record.pairs.push(std::move(*value));
  }
  return Value(std::move(record));
}

}  // namespace

std::size_t packed_bytes(script::Host& host, const Value& value) {
  host.charge_for(value);
  host.weigh(value.bulk().elements / 2);
  return bytes_when_packed(value);
}

std::size_t packing_weight(const Value& value) {
  return packed_element_weight * (1 + value.bulk().elements) + value.bulk().text_bytes / 16;
}

void pack_into(const Value& value, records::ScriptValue& packed) {
  packed.clear_gloss();
  if (value.type() == Type::integer) return packed.set_integer(value.integer());
  if (value.type() == Type::text) {
    packed.mutable_text()->assign(value.text().view());
    if (const std::string_view gloss = value.text().phrase().gloss; !gloss.empty())
      packed.mutable_gloss()->assign(gloss);
    return;
  }
  if (value.type() == Type::record) {
    packed.mutable_record()->clear_fields();
    for (std::size_t index = 0; index < value.record().size(); ++index) {
      records::Variable& field = *packed.mutable_record()->add_fields();
      field.mutable_name()->assign(value.record().key_at(index).text().view());
      pack_into(value.record().value_at(index), *field.mutable_value());
    }
    return;
  }
  records::ScriptList& list = *packed.mutable_list();
  list.clear_elements();
  for (const Value& element : value.list().elements()) pack_into(element, *list.add_elements());
}

records::ScriptValue pack(script::Host& host, const Value& value) {
  packed_bytes(host, value);
  host.weigh(packing_weight(value));
  records::ScriptValue packed;
  pack_into(value, packed);
  return packed;
}

records::ScriptValue pack(const script::Literal& literal) {
  records::ScriptValue packed;
  if (literal.integer() != nullptr) packed.set_integer(*literal.integer());
  if (literal.text() != nullptr) packed.set_text(*literal.text());
  if (literal.gloss) packed.set_gloss(*literal.gloss);
  if (literal.elements() != nullptr) {
    records::ScriptList& list = *packed.mutable_list();
    for (const script::Literal& element : *literal.elements()) *list.add_elements() = pack(element);
  }
  if (literal.fields() != nullptr) {
    records::ScriptRecord& record = *packed.mutable_record();
    for (const auto& [name, value] : *literal.fields()) {
      records::Variable& field = *record.add_fields();
      field.set_name(name);
      *field.mutable_value() = pack(value);
    }
  }
  return packed;
}

script::Literal to_literal(const records::ScriptValue& packed) {
  if (packed.has_text()) return script::Literal::of({packed.text(), packed.gloss()});
  if (packed.has_record()) {
    script::Literal::Fields fields;
    for (const records::Variable& field : packed.record().fields())
      fields[field.name()] = to_literal(field.value());
    return fields;
  }
  if (!packed.has_list()) return std::int64_t{packed.integer()};
  script::Literal::Elements elements;
  for (const records::ScriptValue& element : packed.list().elements())
    elements.push_back(to_literal(element));
  return elements;
}

void drop_glosses(records::ScriptValue& packed) {
  packed.clear_gloss();
  if (packed.has_record()) drop_glosses(*packed.mutable_record());
  if (!packed.has_list()) return;
  for (records::ScriptValue& element : *packed.mutable_list()->mutable_elements()) drop_glosses(element);
}

void drop_glosses(records::ScriptRecord& packed) {
  for (records::Variable& field : *packed.mutable_fields()) drop_glosses(*field.mutable_value());
}

bool can_be_packed(const Value& value, std::size_t most_bytes) {
  return value.type() != Type::object && value.bulk().elements + value.bulk().text_bytes <= most_bytes &&
         std::ranges::all_of(value.parts(),
                             [&](const Value& part) { return can_be_packed(part, most_bytes); });
}

Value unpack(script::Host& host, const records::ScriptValue& packed) {
  std::optional<Value> value = unpack(packed, host.arena());
  if (!value) script::Host::out_of_memory();
  host.charge_for(*value);
  host.weigh(std::size_t{value->bulk().elements} * 12 + value->bulk().text_bytes / 16);
  return std::move(*value);
}

std::optional<Value> unpack(const records::ScriptValue& packed, memory::Arena& arena) {
  if (packed.has_text()) {
    std::optional<memory::Text> text = memory::Text::make(arena, {packed.text(), packed.gloss()});
    return text ? std::optional(Value(std::move(*text))) : std::nullopt;
  }
  if (packed.has_record()) return unpack_record(packed.record(), arena);
  if (!packed.has_list()) return Value(std::int64_t{packed.integer()});
  script::List list;
  if (!list.prepare(arena, packed.list().elements_size())) return std::nullopt;
  for (const records::ScriptValue& each : packed.list().elements()) {
    std::optional<Value> element = unpack(each, arena);
    if (!element) return std::nullopt;
    list.push(std::move(*element));
  }
  return Value(std::move(list));
}

}  // namespace passerby::sim
