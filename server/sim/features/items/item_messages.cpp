#include "sim/features/items/item_messages.hpp"

#include "sim/definitions/category.hpp"
#include "sim/features/items/item_state.hpp"
#include "sim/features/stats/modifiers.hpp"

namespace passerby::sim {

namespace {

void describe_gear(const records::Stack& stack, const world::ItemDefinition& item, const Content& content,
                   wire::Stack& described) {
  if (is_broken(stack, item)) described.set_broken(true);
  if (item.modifiers.empty() && item.modifiers_per_state.empty()) return;
  wire::ItemStats& stats = *described.mutable_stats();
  if (described.broken()) return;
  for (const auto& [stat, total] : modifiers_of(stack, item)) {
    if (content.stat(stat).shown == world::StatDefinition::Shown::nobody) continue;
    wire::Modifier& modifier = *stats.add_modifiers();
    modifier.set_stat(content.stat(stat).key);
    modifier.set_flat(static_cast<double>(total.flat));
    modifier.set_percent(static_cast<double>(total.percent));
  }
}

}  // namespace

wire::Stack describe(const records::Stack& stack, const Content& content, Language language) {
  wire::Stack described;
  described.set_slot(stack.slot());
  described.set_item(stack.item());
  described.set_count(stack.count());
  if (!stack.worn().empty()) described.set_worn(stack.worn());
  if (is_bound(stack, content)) described.set_bound(true);
  if (stack.id() == 0 && stack.count() > 1) return described;
  for (const auto& [name, value] : state_of(stack, content)) {
    if (const std::string* text = value.text()) {
      (*described.mutable_texts()->mutable_values())[name] =
          content.render({*text, value.gloss ? *value.gloss : std::string_view()}, language);
    } else {
      (*described.mutable_state()->mutable_values())[name] = static_cast<std::int32_t>(*value.integer());
    }
  }
  if (const world::ItemDefinition* item = definition_of(stack, content))
    describe_gear(stack, *item, content, described);
  return described;
}

script::Literal::Fields fields_of(const records::Stack& stack, const Content& content) {
  const world::ItemDefinition* item = definition_of(stack, content);
  return {{"item", item != nullptr ? item->key : stack.item()},
          {"name", script::Literal::of(title_of(stack, content))},
          {"count", std::int64_t{stack.count()}},
          {"bound", std::int64_t{is_bound(stack, content)}},
          {"state", state_of(stack, content)}};
}

script::Literal::Fields fields_of_carried(const records::Stack& stack, const Content& content) {
  script::Literal::Fields fields = fields_of(stack, content);
  fields["slot"] =
      stack.worn().empty() ? script::Literal(std::int64_t{stack.slot()}) : script::Literal(stack.worn());
  fields["serial"] = static_cast<std::int64_t>(stack.id());
  return fields;
}

wire::ServerMessage inventory_message(const records::Character& character, const Content& content,
                                      Language language) {
  wire::ServerMessage message;
  wire::Inventory& inventory = *message.mutable_inventory();
  for (const records::Stack& stack : character.bag().stacks())
    *inventory.add_items() = describe(stack, content, language);
  for (const records::Stack& stack : character.equipment().stacks())
    *inventory.add_equipment() = describe(stack, content, language);
  return message;
}

wire::ServerMessage bank_message(const Player& player, const Content& content) {
  wire::ServerMessage message;
  wire::Bank& bank = *message.mutable_bank();
  for (const records::Stack& stack : player.record->shared().bank().stacks())
    *bank.add_items() = describe(stack, content, player.language);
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
