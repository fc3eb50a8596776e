#pragma once

#include <map>

#include "support/nats.hpp"
#include "support/postgres.hpp"
#include "support/server.hpp"

namespace passerby::test {

/// Real nodes, with their own PostgreSQL and NATS.
class Cluster {
 public:
  explicit Cluster(std::size_t max_payload = std::size_t{1} << 20)
      : nats("max_payload: " + std::to_string(max_payload)) {}

  /// In place of any that had the name. `environment` overrules the usual.
  Server& start(const std::string& name, const std::string& game, std::vector<std::string> environment = {});
  Server& operator[](const std::string& name) { return *nodes.at(name); }
  /// Has a zone, or "realm", moved there, and waits for that.
  void place(const std::string& zone, const std::string& node);
  /// As that node sees it. Empty for none.
  [[nodiscard]] std::string holder_of(const std::string& zone, const std::string& asked_node);

  Postgres postgres;
  Nats nats;

 private:
  TempDir data_;

 public:
  std::map<std::string, std::unique_ptr<Server>> nodes;
};

}  // namespace passerby::test
