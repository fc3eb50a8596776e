#pragma once

#include "sim/core/realm/roster.hpp"
#include "sim/core/systems.hpp"

namespace passerby::sim {

using RealmInput = records::RealmInput;

/// What spans zones: who is online and where, and the features' halves that no one zone could decide. Like a
/// zone, it is a function of its inputs, and nothing that it decides leaves it before that is stored.
class Realm : Pinned {
 public:
  Realm(ContentRef content, const records::Recovery& stored, Gateways gateways = Gateways::one);

  void reload(ContentRef content);

  /// Replaces what `output` held.
  void step(const RealmInput& input, RealmOutput& output);

  /// If not, a step with no input would do nothing.
  [[nodiscard]] bool is_counting_time() const;
  /// After a closing step.
  [[nodiscard]] records::Handover handover() const;

 private:
  void blank_out_removed_maps(const records::Recovery& stored);
  void open(const records::Envelope& envelope);
  void obey(const records::Request& request);
  void obey(const records::Order& order);
  void erase(const records::Order::Erasure& erasure);

  ContentRef content_;
  Tick now_;
  RealmOutput output_;
  RealmHooks hooks_;
  Committer committer_;
  Requests requests_{committer_};
  StoreQueries store_{requests_};
  Directory directory_{content_, committer_, output_};
  Roster roster_;
  Systems systems_;
};

}  // namespace passerby::sim
