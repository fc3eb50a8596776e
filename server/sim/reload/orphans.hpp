#pragma once

#include <set>
#include <string>
#include <vector>

#include "sim/zone_context.hpp"

namespace passerby::sim {

/// Tells the log of **orphans**: what characters hold that the game no longer defines. They keep it, but a
/// slip of the author's should not pass unnoticed. Each is named once in a zone, until the next reload.
class Orphans {
 public:
  explicit Orphans(ZoneContext& zone) : zone_(zone) {}

  void on_reload() { named_.clear(); }
  void look_for(const records::Character& character);
  void report();

 private:
  void look_in(const google::protobuf::RepeatedPtrField<records::Stack>& stacks);
  void note(const char* category, const std::string& key);

  ZoneContext& zone_;
  std::set<std::string> named_;
  std::vector<std::string> found_;
};

/// What characters may hold, online or not, that one game defines and its successor does not. Each reads like
/// `item 'sword'`.
std::vector<std::string> dropped_definitions(const Content& before, const Content& after);

}  // namespace passerby::sim
