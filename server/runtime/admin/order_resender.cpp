#include "runtime/admin/order_resender.hpp"

namespace passerby::runtime::admin {

OrderResender::OrderResender(ActContext& context) : context_(context) {
  timer_.fire_at(net::Clock::now());
}

void OrderResender::make_a_round() {
  try {
    if (!context_.status().store.is_failing) {
      for (const records::Envelope& order : context_.store.undelivered_orders()) context_.bus.publish(order);
    }
  } catch (const store::StoreError& error) {
    context_.log.debug(std::string("cannot read the operators' orders: ") + error.what());
  }
  context_.network.post([this] { timer_.fire_at(net::Clock::now() + std::chrono::seconds(1)); });
}

}  // namespace passerby::runtime::admin
