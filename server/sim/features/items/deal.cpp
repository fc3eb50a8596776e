#include "sim/features/items/deal.hpp"

#include <fmt/core.h>

#include <memory>

#include "sim/features/items/item_messages.hpp"
#include "sim/features/items/item_state.hpp"

namespace passerby::sim {
namespace {

std::string holder_of(Pocket pocket) {
  const records::Character& record = *pocket.player->record;
  return pocket.kind == Pocket::Kind::bank ? records::holder::bank(record.account())
                                           : records::holder::character(record.id());
}

void check_count(std::int64_t count) {
  if (count < 1) throw Refusal("bad_count", phrase("Choose at least one."));
}

container::Stacks take_from(records::Container& contents, const Wanted& wanted, const Content& content) {
  check_count(wanted.count);
  std::optional<container::Stacks> stacks = container::take(contents, wanted.item, wanted.count, wanted.slot);
  if (stacks) return std::move(*stacks);
  const world::ItemDefinition* item = find_in(content.items, wanted.item);
  if (item == nullptr || wanted.count == 1) throw Refusal("not_enough", phrase("You do not have that."));
  throw Refusal("not_enough",
                phrase("You need {count} × {item} for that.", {wanted.count, phrase(item->name)}));
}

bool is_with_a_character(const Goods& goods) {
  return goods.from.starts_with(records::holder::character_prefix);
}

[[noreturn]] void no_room() {
  throw Refusal("no_room", phrase("There is no room for that."));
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

container::Stacks stacks_meant(Pocket pocket, std::span<const Wanted> all, const Content& content) {
  records::Container copy = pocket.contents();
  container::Stacks stacks;
  for (const Wanted& wanted : all)
    std::ranges::move(take_from(copy, wanted, content), std::back_inserter(stacks));
  return stacks;
}

void require_unbound(const container::Stacks& stacks, const Content& content) {
  for (const records::Stack& stack : stacks) {
    if (is_bound(stack, content))
      throw Refusal("bound", phrase("{item} is bound to you.", {title_of(stack, content)}));
  }
}

Deal::Deal(Inventories& inventories, std::string cause)
    : inventories_(inventories), cause_(std::move(cause)), ids_before_(inventories.committer.ids_used()) {
  if (inventories.committer.is_congested(inventories.zone.now))
    throw Refusal("unavailable", phrase("The game is still saving. Try again."));
}

Goods Deal::take(Pocket pocket, const Wanted& wanted) {
  return {take_from(draft(pocket), wanted, inventories_.zone.content()), holder_of(pocket)};
}

void Deal::create(Player& player, const world::ItemDefinition& item, std::int64_t count,
                  const records::Stack* model) {
  check_count(count);
  // Asked first, so that a refusal uses up no ids.
  if (count > container::room(draft({&player}), inventories_.zone.rules.bag_slots, item)) no_room();
  Goods goods = make(item, count);
  if (model != nullptr && item.stack == 1)
    put_state(goods.stacks.front(), item, state_of(*model, content()), Strangers::are_passed_over);
  put({&player}, goods);
}

Goods Deal::make(const world::ItemDefinition& item, std::int64_t count) {
  return {make_stacks(item, count, inventories_.committer)};
}

void Deal::put(Pocket pocket, const Goods& goods) {
  const ZoneContext& zone = inventories_.zone;
  const std::uint32_t slots =
      pocket.kind == Pocket::Kind::bank ? zone.rules.bank_slots : zone.rules.bag_slots;
  const records::Character& receiver = *pocket.player->record;
  for (records::Stack stack : goods.stacks) {
    // An item that the game no longer defines can still be moved.
    const world::ItemDefinition* known = find_in(zone.content().items, stack.item());
    // A bank is shared by an account's characters, so it takes only what remembers whose it is.
    const bool stays_theirs = stack.bound_to() == receiver.id() || goods.from == holder_of(pocket);
    if (is_with_a_character(goods) && !stays_theirs) require_unbound({stack}, zone.content());
    if (stack.bound_to() != 0 && !stays_theirs && goods.from == records::holder::bank(receiver.account()))
      throw Refusal("bound", phrase("{item} is bound to another of your characters.",
                                    {title_of(stack, zone.content())}));
    if (stack.id() != 0 && pocket.kind == Pocket::Kind::bag && known != nullptr &&
        known->binding == world::ItemDefinition::Binding::on_pickup)
      stack.set_bound_to(receiver.id());
    if (!container::put(draft(pocket), slots, stack, known != nullptr ? known->stack : UINT32_MAX)) no_room();
  }
  enter_in_ledger(goods, holder_of(pocket));
}

void Deal::hand_over(const Goods& goods, const std::string& holder) {
  if (!holder.empty() && is_with_a_character(goods))
    require_unbound(goods.stacks, inventories_.zone.content());
  enter_in_ledger(goods, holder);
}

void Deal::enter_in_ledger(const Goods& goods, const std::string& holder) {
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
    const Content& content = inventories_.zone.content();
    inventories_.saves.tell_once_stored(player, each.pocket.kind == Pocket::Kind::bank
                                                    ? bank_message(player, content)
                                                    : inventory_message(player, content));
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
    for (const auto& [name, number] : item.state) std::ignore = put_state(stack, item, name, number);
    for (const auto& [name, text] : item.texts)
      std::ignore = put_state(stack, item, name, script::Literal::of(phrase(text)));
  }
  return stacks;
}

}  // namespace passerby::sim
