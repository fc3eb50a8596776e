#include "sim/orders/zone_orders.hpp"

#include "sim/orders/outcome.hpp"
#include "sim/systems.hpp"

namespace passerby::sim {

void carry_out_order(Systems& systems, const records::Order& order) try {
  Player* player = systems.population.player_of(CharacterId{order.character()});
  if (player == nullptr || player->retired || player->leaving)
    throw Refusal("in_transit", "they are between zones; try again");

  if (order.has_give()) {
    Deal deal(systems.holdings, "operator");
    deal.create(*player, systems.holdings.definition(order.give().item()), order.give().count());
    deal.close();
    answer_order(systems.committer, order, "it is in their bag");
  } else {
    systems.travel.send_into(*player, 0, {order.teleport().zone(), position_of(order.teleport())});
    answer_order(systems.committer, order, "they are on their way");
  }
} catch (const Refusal& refusal) {
  refuse_order(systems.committer, order, refusal);
}

}  // namespace passerby::sim
