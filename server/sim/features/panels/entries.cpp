#include "sim/features/panels/entries.hpp"

#include "base/plain_text.hpp"
#include "base/unicode.hpp"
#include "sim/features/items/deal.hpp"
#include "sim/features/items/item_messages.hpp"

namespace passerby::sim {
namespace {

using PanelEntry = wire::PanelEvent::Entry;

/// A text that is too short is let through while another field changes, since the player is not done yet.
script::Literal value_of_field(const wire::Widget::Field& field, const PanelEntry* entry, bool is_final,
                               bool is_muted) {
  if (field.kind() != "text") {
    const std::int64_t number = entry != nullptr ? entry->number() : field.number();
    if (number < field.least() || number > field.most())
      throw Refusal("bad_answer",
                    phrase("Give a whole number from {least} to {most}.", {field.least(), field.most()}));
    return number;
  }
  std::string text = entry != nullptr ? entry->text() : field.text();
  make_plain(text, Lines::one);
  const auto length = static_cast<std::int64_t>(unicode::length(text));
  if ((is_final && length < field.least()) || (length > field.most() && text != field.text()))
    throw Refusal("bad_answer",
                  phrase("Type from {least} to {most} characters.", {field.least(), field.most()}));
  if (is_muted && !text.empty() && text != field.text()) throw muted();
  return text;
}

script::Literal value_of_slot(const wire::Widget::Slot& slot, const PanelEntry* entry, Player& player,
                              const Content& content) {
  if (entry == nullptr || !entry->has_item()) return 0;
  const wire::Selection& selection = entry->item();
  if (!slot.items().empty() && std::count(slot.items().begin(), slot.items().end(), selection.item()) == 0)
    throw Refusal("bad_answer", phrase("That does not go there."));
  const container::Stacks stacks = stacks_meant({&player}, std::array{Wanted::from(selection)}, content);
  if (stacks.front().id() != 0 && stacks.size() > 1)
    throw Refusal("bad_count", "a slot holds one single item at most");
  script::Literal::Fields stack = fields_of_carried(stacks.front(), content);
  stack["count"] = std::int64_t{selection.count()};
  return stack;
}

}  // namespace

script::Literal::Fields entries_of(const OpenPanel& panel, const Command& command, const Content& content) {
  const wire::PanelEvent& event = command.message.panel();
  std::map<std::uint32_t, const PanelEntry*> given;
  for (const PanelEntry& entry : event.entries()) {
    const auto control = panel.controls.find(entry.control());
    if (control == panel.controls.end() ||
        !(control->second.widget.has_field() || control->second.widget.has_slot()))
      throw stale_panel();
    given[entry.control()] = &entry;
  }
  const bool is_final = panel.controls.at(event.control()).widget.has_button();
  script::Literal::Fields fields;
  for (const auto& [number, control] : panel.controls) {
    const wire::Widget& widget = control.widget;
    if (widget.has_field())
      fields[widget.id()] = value_of_field(widget.field(), given[number], is_final, command.is_muted);
    if (widget.has_slot())
      fields[widget.id()] = value_of_slot(widget.slot(), given[number], command.player, content);
  }
  return fields;
}

}  // namespace passerby::sim
