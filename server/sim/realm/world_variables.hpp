#pragma once

#include <map>
#include <set>
#include <string>

#include "sim/commits/committer.hpp"
#include "sim/content.hpp"
#include "sim/realm/realm_output.hpp"

namespace passerby::sim {

/// The true values of the `world.` variables. Zones have copies, and send changes here.
class WorldVariables {
 public:
  WorldVariables(const ContentRef& content, const records::Recovery& stored, Committer& committer,
                 RealmOutput& output);

  void apply(const std::string& from, const records::WorldChanges& changes);

  /// Sends all values to a zone that a reload has added.
  void brief(const std::string& zone);

  void list(google::protobuf::RepeatedPtrField<records::Variable>& variables) const;
  /// Whether a room is told of changes.
  void follow(const std::string& room, bool follows);
  /// Just before a commit is cut.
  void tell_zones();

 private:
  /// Nothing if the change does not happen.
  std::optional<records::ScriptValue> result_of(const records::WorldChange& change);

  const ContentRef& content_;
  Committer& committer_;
  RealmOutput& output_;
  std::map<std::string, records::ScriptValue> values_;
  std::set<std::string> changed_;
  std::set<std::string> rooms_;
  /// By the zone's address.
  std::map<std::string, records::WorldValues> answers_;
};

}  // namespace passerby::sim
