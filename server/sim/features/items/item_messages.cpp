#include "sim/features/items/item_messages.hpp"

#include "sim/definitions/category.hpp"

namespace passerby::sim {

wire::Stack describe(const records::Stack& stack) {
  wire::Stack described;
  described.set_slot(stack.slot());
  described.set_item(stack.item());
  described.set_count(stack.count());
  if (!stack.worn().empty()) described.set_worn(stack.worn());
  for (const records::StateField& field : stack.state())
    (*described.mutable_state()->mutable_values())[field.name()] = field.value();
  return described;
}

script::Literal::Fields fields_of(const records::Stack& stack, const Content& content) {
  const std::string* renamed = find_in(content.renames.items, stack.item());
  const std::string& item = renamed != nullptr && !renamed->empty() ? *renamed : stack.item();
  script::Literal::Fields state;
  for (const records::StateField& field : stack.state()) state[field.name()] = field.value();
  if (const Renames::Table* of_state = find_in(content.renames.state, item))
    apply_renames(*of_state, state, [](const std::string&, const std::string&) {});
  const world::ItemDefinition* known = find_in(content.items, item);
  return {{"item", item},
          {"name", known != nullptr ? known->name : item},
          {"count", std::int64_t{stack.count()}},
          {"state", std::move(state)}};
}

wire::ServerMessage inventory_message(const records::Character& character) {
  wire::ServerMessage message;
  wire::Inventory& inventory = *message.mutable_inventory();
  for (const records::Stack& stack : character.bag().stacks()) *inventory.add_items() = describe(stack);
  for (const records::Stack& stack : character.equipment().stacks())
    *inventory.add_equipment() = describe(stack);
  return message;
}

wire::ServerMessage bank_message(const records::Character& character) {
  wire::ServerMessage message;
  wire::Bank& bank = *message.mutable_bank();
  for (const records::Stack& stack : character.shared().bank().stacks()) *bank.add_items() = describe(stack);
  return message;
}

void note_orphans(const google::protobuf::RepeatedPtrField<records::Stack>& stacks, const Content& content,
                  Orphans& orphans) {
  for (const records::Stack& stack : stacks) {
    const world::ItemDefinition* item = find_in(content.items, stack.item());
    if (item == nullptr) {
      orphans.note(category::item, stack.item());
    } else if (!stack.worn().empty() && stack.worn() != item->equip) {
      orphans.note("equipment slot", stack.worn() + "' of '" + stack.item());
    }
  }
}

}  // namespace passerby::sim
