#include "runtime/cluster/node_router.hpp"

#include <map>

namespace passerby::runtime::cluster {

void NodeRouter::publish(const records::Envelope& envelope) {
  switch (envelope.body_case()) {
    case records::Envelope::kDismiss: return publish_for(envelope.dismiss().connection(), envelope);
    case records::Envelope::kRuling: return publish_for(envelope.ruling().proposal().connection(), envelope);
    case records::Envelope::kOrderOutcome: return publish_for(envelope.order_outcome().id(), envelope);
    case records::Envelope::kDelivery: return split_delivery(envelope);
    default: return nats_.publish(envelope);
  }
}

std::string NodeRouter::own(const std::string& address) const {
  return address == records::address::gateway || address == records::address::admin
             ? address_of(address, self_)
             : address;
}

void NodeRouter::publish_for(std::uint64_t id, records::Envelope envelope) {
  envelope.set_to(address_of(envelope.to(), NodeId{records::epoch_of(id)}));
  nats_.publish(envelope);
}

void NodeRouter::split_delivery(const records::Envelope& envelope) {
  std::map<std::uint64_t, records::Envelope> by_node;
  for (const std::uint64_t connection : envelope.delivery().connections())
    by_node[records::epoch_of(connection)].mutable_delivery()->add_connections(connection);
  for (auto& [node, share] : by_node) {
    share.set_to(address_of(envelope.to(), NodeId{node}));
    share.mutable_delivery()->set_frames(envelope.delivery().frames());
    nats_.publish(share);
  }
}

}  // namespace passerby::runtime::cluster
