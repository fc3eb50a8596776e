#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <optional>
#include <utility>
#include <vector>

#include "script/program.hpp"
#include "script/value.hpp"
#include "sim/features/variables/saved_variables.hpp"

namespace passerby::sim {

class Run;
struct Player;

/// The saved variables that the present run has used. Each is unpacked once at most, and packed once if the
/// run is committed, so a loop that builds a saved list costs what one that builds any list does.
class Drafts {
 public:
  struct Draft {
    const script::SharedVariable* variable;
    /// Null for one that no player carries.
    Player* carrier;
    /// Nothing until it is read or set.
    std::optional<script::Value> value;
    /// Set with the value, to write it back at the end of the run.
    void (*store)(SavedVariables&, Run&, const Draft&) = nullptr;
    /// What the run has been weighed so far for packing it.
    std::size_t deposit = 0;
  };

  explicit Drafts(SavedVariables& variables) : variables_(variables) {}

  /// It is valid until the next call.
  Draft& of(Run& run, const script::SharedVariable& variable, Player* carrier);

  /// For whoever looks on. Null unless the present run has used it.
  [[nodiscard]] const script::Value* peek(std::uint16_t scope, std::string_view name,
                                          const Player* carrier) const;

 private:
  void clear();

  SavedVariables& variables_;
  /// In order of first use, which is the order of storing.
  std::vector<Draft> drafts_;
  /// Only ever looked up, so the addresses cannot leak into the simulation.
  boost::unordered_flat_map<std::pair<const void*, const void*>, std::size_t> indexes_;
};

}  // namespace passerby::sim
