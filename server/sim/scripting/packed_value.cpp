#include "sim/scripting/packed_value.hpp"

#include "script/fault.hpp"

namespace passerby::sim {

using script::Type;
using script::Value;

records::ScriptValue pack(script::Host& host, const Value& value) {
  records::ScriptValue packed;
  switch (value.type()) {
    case Type::object: throw script::Fault("a reference cannot be saved, and cannot leave its zone");
    case Type::integer: packed.set_integer(value.integer()); break;
    case Type::text: packed.set_text(std::string(host.as_text(value).view())); break;
    case Type::list:
      host.charge(value.list().size() / 2);
      packed.mutable_list();
      for (const Value& element : value.list().elements())
        *packed.mutable_list()->add_elements() = pack(host, element);
  }
  return packed;
}

records::ScriptValue pack(const script::Literal& literal) {
  records::ScriptValue packed;
  if (literal.integer() != nullptr) packed.set_integer(*literal.integer());
  if (literal.text() != nullptr) packed.set_text(*literal.text());
  if (literal.elements() != nullptr) {
    records::ScriptList& list = *packed.mutable_list();
    for (const script::Literal& element : *literal.elements()) *list.add_elements() = pack(element);
  }
  return packed;
}

std::optional<Value> unpack(const records::ScriptValue& packed, memory::Arena& arena) {
  if (packed.has_text()) {
    std::optional<memory::Text> text = memory::Text::make(arena, packed.text());
    return text ? std::optional(Value(std::move(*text))) : std::nullopt;
  }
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
