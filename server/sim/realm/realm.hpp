#pragma once

#include "sim/realm/roster.hpp"
#include "sim/realm/world_variables.hpp"

namespace passerby::sim {

using RealmInput = records::RealmInput;

/// What spans zones: who is online and where, and the `world.` variables. Like a zone, it is a function
/// of its inputs.
class Realm : Pinned {
 public:
  Realm(ContentRef content, const records::Recovery& stored);

  void reload(ContentRef content);

  /// Replaces what `output` held.
  void step(const RealmInput& input, RealmOutput& output);

 private:
  void open(const records::Envelope& envelope);

  ContentRef content_;
  Tick now_;
  RealmOutput output_;
  Committer committer_;
  Roster roster_;
  WorldVariables variables_;
};

}  // namespace passerby::sim
