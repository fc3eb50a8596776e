#include "runtime/admin/courier.hpp"

namespace passerby::runtime::admin {

Courier::Courier(Reach& reach) : reach_(reach) {
  timer_.fire_at(net::Clock::now());
}

void Courier::make_a_round() {
  try {
    if (!reach_.status().store.is_failing) {
      for (const records::Envelope& order : reach_.store.undelivered_orders()) reach_.bus.publish(order);
    }
  } catch (const store::StoreError& error) {
    reach_.log.debug(std::string("cannot read the operators' orders: ") + error.what());
  }
  reach_.network.post([this] { timer_.fire_at(net::Clock::now() + std::chrono::seconds(1)); });
}

}  // namespace passerby::runtime::admin
