#include "sim/features/items/deal.hpp"

#include <fmt/core.h>

#include <memory>

#include "sim/features/items/item_messages.hpp"

namespace passerby::sim {
namespace {

std::string holder_of(Pocket pocket) {
  const records::Character& record = *pocket.player->record;
  return pocket.kind == Pocket::Kind::bank ? records::holder::bank(record.account())
                                           : records::holder::character(record.id());
}

void check_count(std::int64_t count) {
  if (count < 1) throw Refusal("bad_count", "a count must be 1 or more");
}

[[noreturn]] void no_room() {
  throw Refusal("no_room", "there is no room for that");
}

}  // namespace

const world::ItemDefinition& Inventories::definition(const std::string& item) const {
  const world::ItemDefinition* found = find_in(zone.content().items, item);
  if (found == nullptr) throw Refusal("unknown_item", "the game has no such item");
  return *found;
}

records::Container& Pocket::contents() const {
  records::Character& record = *player->record;
  if (kind == Kind::bank) return *record.mutable_shared()->mutable_bank();
  return kind == Kind::bag ? *record.mutable_bag() : *record.mutable_equipment();
}

Wanted Wanted::from(const wire::Selection& selection) {
  return {selection.item(), selection.count(),
          selection.has_slot() ? std::optional(selection.slot()) : std::nullopt};
}

Wanted Wanted::from(const wire::Choice& choice) {
  return {choice.item(), 1, choice.has_slot() ? std::optional(choice.slot()) : std::nullopt};
}

Deal::Deal(Inventories& inventories, std::string cause)
    : inventories_(inventories), cause_(std::move(cause)), ids_before_(inventories.committer.ids_used()) {
  if (inventories.committer.is_congested(inventories.zone.now))
    throw Refusal("unavailable", "items cannot move while saving is behind; try again");
}

Goods Deal::take(Pocket pocket, const Wanted& wanted) {
  check_count(wanted.count);
  std::optional<container::Stacks> stacks =
      container::take(draft(pocket), wanted.item, wanted.count, wanted.slot);
  if (!stacks) throw Refusal("not_enough", fmt::format("that takes {} of '{}'", wanted.count, wanted.item));
  return {std::move(*stacks), holder_of(pocket)};
}

void Deal::create(Player& player, const world::ItemDefinition& item, std::int64_t count) {
  check_count(count);
  // Asked first, so that a refusal uses up no ids.
  if (count > container::room(draft({&player}), inventories_.zone.rules.bag_slots, item)) no_room();
  put({&player}, make(item, count));
}

Goods Deal::make(const world::ItemDefinition& item, std::int64_t count) {
  return {make_stacks(item, count, inventories_.committer)};
}

void Deal::put(Pocket pocket, const Goods& goods) {
  const ZoneContext& zone = inventories_.zone;
  const std::uint32_t slots =
      pocket.kind == Pocket::Kind::bank ? zone.rules.bank_slots : zone.rules.bag_slots;
  for (const records::Stack& stack : goods.stacks) {
    // An item that the game no longer defines can still be moved.
    const world::ItemDefinition* known = find_in(zone.content().items, stack.item());
    if (!container::put(draft(pocket), slots, stack, known != nullptr ? known->stack : UINT32_MAX)) no_room();
  }
  hand_over(goods, holder_of(pocket));
}

void Deal::hand_over(const Goods& goods, const std::string& holder) {
  if (goods.from == holder) return;
  for (const records::Stack& stack : goods.stacks)
    lines_.push_back(records::ledger_line(stack, goods.from, holder, cause_));
}

records::Container& Deal::draft(Pocket pocket) {
  const auto found = std::ranges::find(drafts_, pocket, &Draft::pocket);
  return found != drafts_.end() ? found->contents
                                : drafts_.emplace_back(Draft{pocket, pocket.contents()}).contents;
}

void Deal::close() {
  swap_drafts();
  publish();
}

void Deal::close_within(script::Journal& journal) && {
  const auto kept = std::make_shared<Deal>(std::move(*this));
  kept->swap_drafts();
  journal.on_undo([kept] {
    kept->swap_drafts();
    kept->inventories_.committer.take_back_ids(kept->ids_before_);
  });
  journal.on_commit([kept] { kept->publish(); });
}

void Deal::swap_drafts() {
  for (Draft& each : drafts_) each.pocket.contents().Swap(&each.contents);
}

void Deal::publish() {
  for (const records::LedgerLine& line : lines_) inventories_.committer.note(line);
  for (const Draft& each : drafts_) {
    Player& player = *each.pocket.player;
    if (each.pocket.kind == Pocket::Kind::equipment) inventories_.stats.settle(player);
    inventories_.changed.raise(each.pocket);
    inventories_.saves.mark_unsaved(player);
    inventories_.saves.tell_once_stored(
        player, (each.pocket.kind == Pocket::Kind::bank ? bank_message : inventory_message)(*player.record));
  }
}

container::Stacks make_stacks(const world::ItemDefinition& item, std::int64_t count, Committer& committer) {
  check_count(count);
  container::Stacks stacks;
  for (; count > 0; count -= stacks.back().count()) {
    records::Stack& stack = stacks.emplace_back();
    stack.set_item(item.key);
    stack.set_count(static_cast<std::uint32_t>(std::min<std::int64_t>(count, item.stack)));
    if (item.stack == 1) stack.set_id(committer.new_id());
    for (const auto& [name, value] : item.state) {
      records::StateField& field = *stack.add_state();
      field.set_name(name);
      field.set_value(value);
    }
  }
  return stacks;
}

}  // namespace passerby::sim
