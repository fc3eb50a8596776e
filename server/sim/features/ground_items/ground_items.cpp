#include "sim/features/ground_items/ground_items.hpp"

#include "sim/core/objects/range.hpp"
#include "sim/features/items/item_state.hpp"

namespace passerby::sim {
namespace {

/// About what its coming and going takes in a snapshot.
constexpr std::size_t bytes_to_show_a_pile = 40;

constexpr std::string_view pile_key_prefix = "pile/";

/// Lifetimes count the zone's ticks, so a crash may lengthen one by this much.
constexpr std::chrono::seconds clock_save_interval{5};

std::string key_of(std::uint64_t pile) {
  return std::string(pile_key_prefix) + std::to_string(pile);
}

}  // namespace

void GroundItems::plug_into(Hooks& hooks) {
  hooks.components.add(piles_);
  hooks.starting.subscribe(this, &GroundItems::recover);
  hooks.phases.upkeep.subscribe(this, &GroundItems::expire);
  hooks.phases.removals.subscribe(this, &GroundItems::write_off_removed);
  hooks.planning_sleep.subscribe([this](Tick& due) {
    expiries_.limit(due);
    if (!stored_.empty()) due = std::min(due, next_clock_save_);
  });
  hooks.describing.subscribe(this, &GroundItems::describe);
  hooks.commands
      .add(wire::ClientMessage::kDrop, Activity::move_goods, Affects::others,
           [this](const Command& command) { drop(command.player, command.message.drop()); })
      .stacks = stacks_meant_by(&wire::ClientMessage::drop, zone_);
  hooks.commands
      .add(wire::ClientMessage::kPickup, Activity::move_goods, Affects::sender,
           [this](const Command& command) { pick_up(command.player, command.message.pickup().target()); })
      .stacks = [this](const Command& command) {
    return std::vector{stack_of(pile_for(command.player, command.message.pickup().target()))};
  };
}

void GroundItems::recover(const records::Recovery& stored) {
  for (const records::Entry& entry : stored.entries()) {
    if (!entry.has_pile()) continue;
    const records::Pile& pile = entry.pile();
    const Tick expiry = std::max(Tick{pile.expiry()}, zone_.now + Ticks{1});
    // One that a lowered quota refuses stays in the store, for a later start.
    Pile* item = place(pile.stack(), position_of(pile.place()), expiry);
    if (item == nullptr) continue;
    item->stored_as = std::stoull(entry.key().substr(pile_key_prefix.size()));
    stored_.emplace(item->stored_as, pile.stack());
  }
}

Pile* GroundItems::place(const std::string& item, std::uint32_t count, Vec position, Tick expiry) {
  records::Stack stack;
  stack.set_item(item);
  stack.set_count(count);
  return place(stack, position, expiry);
}

records::Stack GroundItems::stack_of(const Pile& pile) const {
  if (pile.stored_as != 0) return stored_.at(pile.stored_as);
  records::Stack stack = pile.rolled ? *pile.rolled : records::Stack();
  stack.mutable_item()->assign(pile.item.view());
  stack.set_count(pile.count);
  return stack;
}

Pile* GroundItems::place(const records::Stack& stack, Vec position, Tick expiry) {
  std::optional<memory::Text> key = memory::Text::make(zone_.arena, stack.item());
  if (!key) {
    zone_.refuse_for_memory();
    return nullptr;
  }
  GroundItem* placed = population_.add_item(title_of(stack, zone_.content()), position);
  if (placed == nullptr) return nullptr;
  Pile& pile = piles_[*placed];
  pile.item = std::move(*key);
  pile.count = stack.count();
  if (stack.id() == 0 && !stack.state().empty()) pile.rolled = std::make_shared<records::Stack>(stack);
  expiries_.schedule(pile, expiry);
  return &pile;
}

void GroundItems::drop(Player& player, const wire::Selection& selection) {
  if (zone_.id.is_instance())
    throw Refusal("no_room", phrase("You cannot drop things here, where they would be lost."));
  Deal deal(inventories_, "drop");
  const Goods goods = deal.take({&player}, Wanted::from(selection));
  deal.hand_over(goods, records::holder::ground(zone_.id.map));
  const AccountId account{player.record->account()};
  const auto lying = piles_of_.find(account);
  if ((lying == piles_of_.end() ? 0 : lying->second) + goods.stacks.size() > zone_.rules.most_piles) {
    throw Refusal("no_room", phrase("Too much of yours lies on the ground already."));
  }
  const Vec position = population_.position_of(player);
  const Tick expiry = zone_.after(zone_.rules.item_lifetime);
  std::vector<Pile*> placed;
  for (const records::Stack& stack : goods.stacks) {
    Pile* item = place(stack, position, expiry);
    if (item == nullptr) {
      for (const Pile* earlier : placed) population_.retire(*earlier->owner);
      throw Refusal("no_room", phrase("There is no room on the ground."));
    }
    placed.push_back(item);
  }
  deal.close();

  for (std::size_t index = 0; index < placed.size(); ++index) {
    const std::uint64_t id = placed[index]->stored_as = committer_.new_id();
    placed[index]->dropped_by = account;
    player.allowances.charge_output(zone_, bytes_to_show_a_pile);
    ++piles_of_[account];
    records::Entry entry;
    entry.set_key(key_of(id));
    *entry.mutable_pile()->mutable_stack() = stored_[id] = goods.stacks[index];
    *entry.mutable_pile()->mutable_place() = to_record({zone_.id.map, position});
    entry.mutable_pile()->set_expiry(expiry.number);
    committer_.put(entry);
  }
}

Pile& GroundItems::pile_for(const Player& player, std::uint32_t target) const {
  GroundItem* object = as<GroundItem>(population_.find_short(target));
  if (object == nullptr) throw Refusal("unknown_target", phrase("It is no longer there."));
  range::pickup.require(zone_, population_, player, *object);
  Pile* item = &piles_[*object];
  const bool is_theirs = raw(item->reserved_for) == player.record->id() ||
                         (item->reserved_party != 0 && item->reserved_party == groups_.party_of(player));
  if (zone_.now < item->reserved_until && !is_theirs) {
    throw Refusal("not_yours", phrase("That is kept for someone else, for now."));
  }
  return *item;
}

void GroundItems::pick_up(Player& player, std::uint32_t target) {
  Pile& pile = pile_for(player, target);
  const bool is_loot = pile.stored_as == 0;
  Deal deal(inventories_, is_loot ? "loot " + std::string(pile.origin.view()) : "pickup");
  if (is_loot) {
    deal.create(player, inventories_.definition(std::string(pile.item.view())), pile.count,
                pile.rolled.get());
  } else {
    deal.put({&player}, {{stored_.at(pile.stored_as)}, records::holder::ground(zone_.id.map)});
  }
  deal.close();
  if (!is_loot) forget(pile);
  population_.retire(*pile.owner);
}

void GroundItems::expire() {
  expiries_.expire(zone_.now, [this](const Pile& pile) {
    if (!pile.owner->retired) population_.retire(*pile.owner);
  });
  if (!stored_.empty() && zone_.now >= next_clock_save_) {
    next_clock_save_ = zone_.after(clock_save_interval);
    committer_.touch();
  }
}

void GroundItems::write_off_removed() {
  if (stored_.empty()) return;
  population_.for_each_retired([this](world::ObjectHead& object) {
    Pile* item = object.kind == world::Kind::item ? &piles_[static_cast<GroundItem&>(object)] : nullptr;
    if (item == nullptr || item->stored_as == 0) return;
    const char* cause = item->due <= zone_.now ? "expiry" : "despawn";
    committer_.note(
        records::ledger_line(stored_.at(item->stored_as), records::holder::ground(zone_.id.map), "", cause));
    forget(*item);
  });
}

void GroundItems::forget(Pile& pile) {
  if (pile.dropped_by != AccountId{} && --piles_of_[pile.dropped_by] == 0) piles_of_.erase(pile.dropped_by);
  committer_.erase(key_of(pile.stored_as));
  stored_.erase(std::exchange(pile.stored_as, 0));
}

void GroundItems::describe(const world::ObjectHead& object, wire::Entity& entity) const {
  if (const auto* item = as<GroundItem>(&object)) {
    entity.mutable_item()->assign(piles_[*item].item.view());
    entity.set_count(piles_[*item].count);
  } else {
    entity.clear_item();
    entity.clear_count();
  }
}

}  // namespace passerby::sim
