#pragma once

#include <set>
#include <string>

#include "sim/core/checkpoint/archive.hpp"
#include "sim/core/event.hpp"
#include "sim/core/zone_context.hpp"

namespace passerby::sim {

/// Tells the log of **orphans**: what characters hold that the game no longer defines. They keep it, but a
/// slip of the author's should not pass unnoticed. Each is named once in a zone, until the next reload.
class Orphans {
 public:
  explicit Orphans(ZoneContext& zone) : zone_(zone) {}

  void on_reload() { named_.clear(); }
  void look_for(const records::Character& character) const { searching.raise(character); }
  void note(std::string_view category, const std::string& key);
  void report();

  /// Each feature looks through its part of the record, and calls `note`.
  Event<const records::Character&> searching;

  void checkpoint(Archive& archive) { archive(named_, found_); }

 private:
  ZoneContext& zone_;
  std::set<std::string> named_;
  std::set<std::string> found_;
};

}  // namespace passerby::sim
