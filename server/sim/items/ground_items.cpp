#include "sim/items/ground_items.hpp"

#include "sim/movement/reach.hpp"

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

void GroundItems::recover(const records::Recovery& stored) {
  for (const records::Entry& entry : stored.entries()) {
    if (!entry.has_pile()) continue;
    const records::Pile& pile = entry.pile();
    const Tick expiry = std::max(Tick{pile.expiry()}, zone_.now + Ticks{1});
    // One that a lowered quota refuses stays in the store, for a later start.
    GroundItem* item = place(pile.stack().item(), pile.stack().count(), position_of(pile.place()), expiry);
    if (item == nullptr) continue;
    item->pile = std::stoull(entry.key().substr(pile_key_prefix.size()));
    stored_.emplace(item->pile, pile.stack());
  }
}

GroundItem* GroundItems::place(const std::string& item, std::uint32_t count, Vec position, Tick expiry) {
  std::optional<memory::Text> key = memory::Text::make(zone_.arena, item);
  if (!key) {
    zone_.refuse_for_memory();
    return nullptr;
  }
  const world::ItemDefinition* known = find_in(zone_.content().items, item);
  GroundItem* placed = population_.add_item(known != nullptr ? known->name : item, position);
  if (placed == nullptr) return nullptr;
  placed->item = std::move(*key);
  placed->count = count;
  expiries_.schedule(*placed, expiry);
  return placed;
}

void GroundItems::drop(Player& player, const wire::Selection& selection) {
  if (zone_.is_instance())
    throw Refusal("no_room", "nothing can be dropped in an instance, where it would be lost");
  Deal deal(holdings_, "drop");
  const Goods goods = deal.take({&player}, Wanted::from(selection));
  const AccountId account{player.record->account()};
  const auto lying = piles_of_.find(account);
  if ((lying == piles_of_.end() ? 0 : lying->second) + goods.stacks.size() > zone_.rules.most_piles) {
    throw Refusal("no_room", "too much of yours lies on the ground already");
  }
  const Vec position = population_.position_of(player);
  const Tick expiry = zone_.after(zone_.rules.item_lifetime);
  std::vector<GroundItem*> placed;
  for (const records::Stack& stack : goods.stacks) {
    GroundItem* item = place(stack.item(), stack.count(), position, expiry);
    if (item == nullptr) {
      for (GroundItem* earlier : placed) population_.retire(*earlier);
      throw Refusal("no_room", "the ground here holds no more");
    }
    placed.push_back(item);
  }
  deal.hand_over(goods, records::holder::ground(zone_.name));
  deal.close();

  for (std::size_t index = 0; index < placed.size(); ++index) {
    const std::uint64_t id = placed[index]->pile = committer_.new_id();
    placed[index]->dropped_by = account;
    player.allowances.charge_output(zone_, bytes_to_show_a_pile);
    ++piles_of_[account];
    records::Entry entry;
    entry.set_key(key_of(id));
    *entry.mutable_pile()->mutable_stack() = stored_[id] = goods.stacks[index];
    *entry.mutable_pile()->mutable_place() = to_record({zone_.name, position});
    entry.mutable_pile()->set_expiry(expiry.number);
    committer_.put(entry);
  }
}

void GroundItems::pick_up(Player& player, std::uint32_t target) {
  GroundItem* item = as<GroundItem>(population_.find_short(target));
  if (item == nullptr) throw Refusal("unknown_target", "no item has that id");
  reach::pickup.require(zone_, population_, player, *item);
  const bool is_theirs = raw(item->reserved_for) == player.record->id() ||
                         (item->reserved_party != 0 && item->reserved_party == player.party());
  if (zone_.now < item->reserved_until && !is_theirs) {
    throw Refusal("not_yours", "that is kept for someone else, for now");
  }
  const bool is_loot = item->pile == 0;
  Deal deal(holdings_, is_loot ? "loot " + std::string(item->origin.view()) : "pickup");
  if (is_loot) {
    deal.create(player, holdings_.definition(std::string(item->item.view())), item->count);
  } else {
    deal.put({&player}, {{stored_.at(item->pile)}, records::holder::ground(zone_.name)});
  }
  deal.close();
  if (!is_loot) forget(*item);
  population_.retire(*item);
}

void GroundItems::expire() {
  expiries_.expire(zone_.now, [this](GroundItem& item) {
    if (!item.retired) population_.retire(item);
  });
  if (!stored_.empty() && zone_.now >= next_clock_save_) {
    next_clock_save_ = zone_.after(clock_save_interval);
    committer_.touch();
  }
}

void GroundItems::write_off_removed() {
  if (stored_.empty()) return;
  population_.for_each_retired([this](world::ObjectHead& object) {
    GroundItem* item = as<GroundItem>(&object);
    if (item == nullptr || item->pile == 0) return;
    const char* cause = item->due <= zone_.now ? "expiry" : "despawn";
    committer_.note(
        records::ledger_line(stored_.at(item->pile), records::holder::ground(zone_.name), "", cause));
    forget(*item);
  });
}

void GroundItems::forget(GroundItem& item) {
  if (item.dropped_by != AccountId{} && --piles_of_[item.dropped_by] == 0) piles_of_.erase(item.dropped_by);
  committer_.erase(key_of(item.pile));
  stored_.erase(std::exchange(item.pile, 0));
}

}  // namespace passerby::sim
