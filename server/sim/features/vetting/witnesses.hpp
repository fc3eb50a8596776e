#pragma once

#include <deque>
#include <string>
#include <vector>

#include "sim/core/objects/population.hpp"
#include "sim/core/scripting/script_binder.hpp"
#include "sim/features/npcs/placements.hpp"

namespace passerby::sim {

/// A command, as it is put before scripts.
struct Submission {
  /// Null for a character who is yet to be made.
  ObjectId player = ObjectId::none;
  wire::ClientMessage message;
  /// The items that it is about.
  std::vector<records::Stack> stacks;
  /// Another that it amounts to as well, whose handlers come first.
  std::vector<Submission> implied{};
};

/// One `.before` or `.after` handler.
struct Witness {
  ObjectId owner = ObjectId::none;
  /// For an item's script: its key, and the index of that item among the stacks.
  std::string guest;
  std::size_t stack = 0;
  /// Among those that the script's files have for the event.
  std::size_t handler = 0;
  bool is_of_the_implied = false;
};

/// Finds the handlers that have a say in a command, and makes their fibers. Each has one of its own, so that
/// it sees what those before it have changed.
struct Witnesses {
  ZoneContext& zone;
  const Population& population;
  Scheduler& scheduler;
  ScriptBinder& binder;
  const Placements& placements;

  /// In their order: the items', the player's, the zone's. With no player, the systems' stand in.
  /// `directive` is `.before` or `.after`.
  [[nodiscard]] std::deque<Witness> of(const Submission& submission, std::string_view directive) const;
  /// A sleeping task. Null if a reload has removed the handler. Throws `Refusal`.
  [[nodiscard]] Task* call(const Witness& witness, const Submission& whole, std::string_view directive) const;

 private:
  [[nodiscard]] const script::Program* program_of(const Witness& witness) const;
  [[nodiscard]] script::Value argument_for(const Witness& witness, const Submission& submission) const;
};

}  // namespace passerby::sim
