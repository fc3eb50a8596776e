#pragma once

#include "sim/realm/chat_channels.hpp"
#include "sim/realm/post_office.hpp"
#include "sim/realm/roster.hpp"
#include "sim/realm/world_variables.hpp"

namespace passerby::sim {

using RealmInput = records::RealmInput;

/// What spans zones: who is online and where, parties, guilds, mail, instances and the `world.` variables.
/// Like a zone, it is a function of its inputs.
class Realm : Pinned {
 public:
  Realm(ContentRef content, const records::Recovery& stored, Gateways gateways = Gateways::one);

  void reload(ContentRef content);

  /// Replaces what `output` held.
  void step(const RealmInput& input, RealmOutput& output);

  /// If not, a step with no input would do nothing.
  [[nodiscard]] bool is_counting_time() const {
    return instances_.has_any() || parties_.has_deserted() || now_.number == 0;
  }

 private:
  void open(const records::Envelope& envelope);
  void obey(const records::Request& request);
  void obey(const records::Order& order);
  void erase(const records::Order::Erasure& erasure);
  [[nodiscard]] records::Affiliation affiliation_of(CharacterId character) const;
  void tell_zones_of_affiliations();

  ContentRef content_;
  Tick now_;
  RealmOutput output_;
  Committer committer_;
  WorldVariables variables_;
  Directory directory_{committer_, output_};
  Parties parties_{content_, committer_, directory_};
  Guilds guilds_;
  ChatChannels chat_{directory_, parties_, guilds_, output_};
  PostOffice post_;
  Instances instances_;
  Roster roster_;
};

}  // namespace passerby::sim
