#include "sim/core/blueprint.hpp"
#include "sim/core/commits/order_outcome.hpp"
#include "sim/features/items/deal.hpp"
#include "sim/features/items/item_messages.hpp"

namespace passerby::sim {
namespace {

/// Shows players what they hold, and carries out an operator's `give` and `take`.
struct Belongings {
  Inventories& inventories;
  const Population& population;
  SendBuffer& send_buffer;
  Orphans& orphans;

  void plug_into(Hooks& hooks) const {
    // The realm admits only what is stored.
    hooks.players.arrived.subscribe([this](Player& player, const records::Admit&) {
      send_buffer.send(player.send_queue, inventory_message(player, inventories.zone.content()));
    });
    hooks.players.welcomed_again.subscribe([this](Player& player) {
      inventories.saves.tell_once_stored(player, inventory_message(player, inventories.zone.content()));
    });
    // What their items give, or are called, may have changed.
    hooks.reload.done.subscribe([this](const Replaced& old) {
      population.for_each_player([&](world::Row row) {
        Player& player = population.player_at(row);
        const wire::ServerMessage now = inventory_message(player, inventories.zone.content());
        const Language language = old.content.translations->nearest_to(player.record->language());
        if (canonical_bytes(now) != canonical_bytes(inventory_message(*player.record, old.content, language)))
          inventories.saves.tell_state(player, now);
      });
    });
    hooks.ordered.subscribe(this, &Belongings::give);
    hooks.ordered.subscribe(this, &Belongings::take);
    orphans.searching.subscribe([this](const records::Character& record) {
      for (const auto* container : {&record.bag(), &record.equipment(), &record.shared().bank()})
        note_orphans(container->stacks(), inventories.zone.content(), orphans);
    });
  }

  void give(Player& player, const records::Order& order) const {
    if (!order.has_give()) return;
    Deal deal(inventories, "operator");
    deal.create(player, inventories.definition(order.give().item()), order.give().count());
    deal.close();
    answer_order(inventories.committer, order, "it is in their bag");
  }

  void take(Player& player, const records::Order& order) const {
    if (!order.has_take()) return;
    if (const std::int64_t held = container::count(player.record->bag(), order.take().item());
        held < order.take().count())
      throw Refusal("not_enough", fmt::format("their bag has {} of that", held));
    Deal deal(inventories, "operator");
    // The newest go first, so that taking a gift back spares what they had before.
    container::Stacks newest(player.record->bag().stacks().begin(), player.record->bag().stacks().end());
    std::erase_if(newest, [&](const records::Stack& each) { return each.item() != order.take().item(); });
    std::ranges::stable_sort(newest, std::greater(), &records::Stack::id);
    std::int64_t left = order.take().count();
    for (auto stack = newest.begin(); left > 0; ++stack) {
      const std::int64_t count = stack->id() == 0 ? left : 1;
      deal.destroy(deal.take({&player}, {stack->item(), count, stack->slot()}));
      left -= count;
    }
    deal.close();
    answer_order(inventories.committer, order, "it is gone from their bag");
  }
};

}  // namespace

void add_bag_commands(Blueprint& blueprint);
void add_bag_instructions(Blueprint& blueprint);
void add_single_item_instructions(Blueprint& blueprint);

void add_items(Blueprint& blueprint) {
  blueprint.add_zone_system<Inventories>();
  blueprint.add_zone_system<Belongings>();
  add_bag_commands(blueprint);
  add_bag_instructions(blueprint);
  add_single_item_instructions(blueprint);
}

}  // namespace passerby::sim
