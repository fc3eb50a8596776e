#include "sim/features/items/item_state.hpp"

#include <utility>

#include "base/unicode.hpp"
#include "script/fault.hpp"
#include "world/object_head.hpp"

namespace passerby::sim {

script::Literal::Fields state_of(const records::Stack& stack, const Content& content) {
  script::Literal::Fields state;
  for (const records::StateField& field : stack.state())
    state[field.name()] = field.has_text() ? script::Literal::of({field.text(), field.gloss()})
                                           : script::Literal(field.value());
  const world::ItemDefinition* item = definition_of(stack, content);
  if (item == nullptr) return state;
  if (const Renames::Table* renames = find_in(content.renames.state, item->key))
    apply_renames(*renames, state, [](const std::string&, const std::string&) {});
  // An edit may have changed a field's type, and may be undone.
  const auto complete = [&](const std::string& name, script::Literal initial) {
    if (const auto [held, is_new] = state.try_emplace(name, initial); held->second.type() != initial.type())
      held->second = std::move(initial);
  };
  for (const auto& [name, number] : item->state) complete(name, number);
  for (const auto& [name, text] : item->texts) complete(name, script::Literal::of(phrase(text)));
  return state;
}

bool put_state(records::Stack& stack, const world::ItemDefinition& item, std::string_view field,
               const script::Literal& value) {
  constexpr std::size_t longest_text = world::longest_name_bytes;
  const bool holds_text = item.texts.contains(field);
  if (!holds_text && !item.state.contains(field)) return false;
  const script::Type wanted = holds_text ? script::Type::text : script::Type::integer;
  if (value.type() != wanted)
    throw script::Fault("'{}' holds {}, and got {}", unicode::printable(field), describe(wanted),
                        describe(value.type()));
  if (holds_text && value.text()->size() > longest_text)
    throw script::Fault("a text in an item's state may have {} bytes at most", longest_text);
  if (!holds_text && !std::in_range<std::int32_t>(*value.integer()))
    throw script::Fault("an item's state must fit in 32 bits, and got {}", *value.integer());

  auto& all = *stack.mutable_state();
  const auto found =
      std::find_if(all.begin(), all.end(), [&](const auto& each) { return each.name() == field; });
  records::StateField& stored = found != all.end() ? *found : *all.Add();
  stored.Clear();
  stored.mutable_name()->assign(field);
  holds_text ? stored.set_text(*value.text()) : stored.set_value(static_cast<std::int32_t>(*value.integer()));
  if (value.gloss) stored.set_gloss(*value.gloss);
  return true;
}

void put_state(records::Stack& stack, const world::ItemDefinition& item,
               const script::Literal::Fields& fields, Strangers strangers) {
  for (const auto& [name, value] : fields) {
    if (!put_state(stack, item, name, value) && strangers == Strangers::are_faults)
      throw script::Fault("the state of '{}' has no field '{}'", item.key, unicode::printable(name));
  }
}

Phrase title_of(const records::Stack& stack, const Content& content) {
  for (const records::StateField& field : stack.state()) {
    if (field.name() == "name" && !field.text().empty()) return {field.text(), field.gloss()};
  }
  const world::ItemDefinition* item = definition_of(stack, content);
  return item != nullptr ? Phrase(phrase(item->name)) : Phrase(stack.item());
}

bool is_bound(const records::Stack& stack, const Content& content) {
  if (stack.id() != 0) return stack.bound_to() != 0;
  const world::ItemDefinition* item = definition_of(stack, content);
  return item != nullptr && item->binding == world::ItemDefinition::Binding::on_pickup;
}

const world::ItemDefinition* definition_of(const records::Stack& stack, const Content& content) {
  const std::string* renamed = find_in(content.renames.items, stack.item());
  return find_in(content.items, renamed != nullptr && !renamed->empty() ? *renamed : stack.item());
}

}  // namespace passerby::sim
