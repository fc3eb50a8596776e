#pragma once

#include <map>
#include <set>
#include <string>

#include "sim/core/realm/realm_hooks.hpp"

namespace passerby::sim {

/// The true values of the `world.` variables. Zones have copies, and send changes here.
///
/// A copy is never stored, so news of a change goes outside the numbered envelopes and costs its readers no
/// commit. Each zone answers with the version that it has, and one that stays behind is sent what it lacks.
class WorldVariables {
 public:
  WorldVariables(const ContentRef& content, Committer& committer, RealmOutput& output)
      : content_(content), committer_(committer), output_(output) {}

  void plug_into(RealmHooks& hooks);

  /// From now on the zone is told of changes, starting with all the values.
  void follow(const std::string& address) {
    followers_[address] = {};
    may_be_behind_ = true;
  }
  /// The same for a room, which gets its values with the order.
  void follow(const std::string& address, records::Furnish& order);
  void unfollow(const std::string& address) { followers_.erase(address); }

 private:
  struct Variable {
    records::ScriptValue value;
    /// The one that it last changed in.
    std::uint64_t version = 0;
  };

  struct Follower {
    /// The last version that it was sent, and the one that it last said it has.
    std::uint64_t sent = 0;
    std::uint64_t has = 0;
    Tick next_repair;
  };

  void recover(const records::Recovery& stored);
  void on_reload(const Content& old);
  void follow_renames();
  void apply(const std::string& from, const records::WorldChanges& changes);
  void on_version(const std::string& from, const records::WorldVersion& version);
  void on_opened(const std::string& from);
  /// Just before a commit is cut.
  void tell_zones(Tick now);
  /// Nothing if the change does not happen.
  std::optional<records::ScriptValue> result_of(const std::string& from, const records::WorldChange& change);
  [[nodiscard]] records::WorldValues changes_since(std::uint64_t version) const;

  const ContentRef& content_;
  Committer& committer_;
  RealmOutput& output_;
  std::map<std::string, Variable> variables_;
  /// 0 while there are no variables.
  std::uint64_t version_ = 0;
  std::set<std::string> changed_;
  /// If not, every follower has the present version.
  bool may_be_behind_ = false;
  /// Both by the zone's address.
  std::map<std::string, Follower> followers_;
  std::map<std::string, records::WorldValues> answers_;
};

}  // namespace passerby::sim
