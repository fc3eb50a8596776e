#include "support/cluster.hpp"

#include <nlohmann/json.hpp>
#include <sstream>

namespace passerby::test {

Server& Cluster::start(const std::string& name, const std::string& game,
                       std::vector<std::string> environment) {
  nodes.erase(name);
  environment.insert(environment.end(), {"PASSERBY_DATABASE=" + postgres.url(), "PASSERBY_NATS=" + nats.url(),
                                         "PASSERBY_NODE_NAME=" + name});
  return *(nodes[name] = std::make_unique<Server>(game, data_.path(name), std::move(environment)));
}

void Cluster::place(const std::string& zone, const std::string& node) {
  await(node + " to be given " + zone, [&] { return (*this)[node].ctl({"place", zone, node}).status == 0; });
  await(zone + " to move to " + node, [&] { return holder_of(zone, node) == node; });
}

std::string Cluster::holder_of(const std::string& zone, const std::string& asked_node) {
  const std::string shown = zone == "realm" ? "(realm)" : zone;
  const auto answer = nlohmann::json::parse((*this)[asked_node].ctl({"--json", "nodes"}).out);
  for (const nlohmann::json& node : answer.at("nodes")) {
    std::istringstream held(node.at("runs").get<std::string>());
    for (std::string each; held >> each;) {
      if (each == shown || each == shown + '*') return node.at("node");
    }
  }
  return "";
}

}  // namespace passerby::test
