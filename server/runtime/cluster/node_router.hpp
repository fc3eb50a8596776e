#pragma once

#include "bus/nats_bus.hpp"

namespace passerby::runtime::cluster {

/// What each node has one of, beside its gateway and its admin port.
namespace port {
constexpr const char* streams = "streams";
constexpr const char* questions = "questions";
constexpr const char* host = "host";
}  // namespace port

inline std::string address_of(std::string_view port, NodeId node) {
  return std::string(port) + '/' + std::to_string(raw(node));
}

/// Lets zones and the realm go on speaking to "the" gateway and "the" operator. The id of a connection or an
/// order tells which node's is meant.
class NodeRouter : public bus::Bus {
 public:
  NodeRouter(const std::string& urls, const std::string& world_id, NodeId self)
      : self_(self), nats_(urls, world_id, self) {}

  void subscribe(const std::string& address, Subscriber subscriber) override {
    nats_.subscribe(own(address), std::move(subscriber));
  }
  void unsubscribe(const std::string& address) override { nats_.unsubscribe(own(address)); }
  void publish(const records::Envelope& envelope) override;
  [[nodiscard]] bool reaches(const std::string& address) const override { return nats_.reaches(address); }

  [[nodiscard]] bus::NatsBus::Status status() const { return nats_.status(); }

 private:
  [[nodiscard]] std::string own(const std::string& address) const;
  void publish_for(std::uint64_t id, records::Envelope envelope);
  void split_delivery(const records::Envelope& envelope);

  NodeId self_;
  bus::NatsBus nats_;
};

}  // namespace passerby::runtime::cluster
