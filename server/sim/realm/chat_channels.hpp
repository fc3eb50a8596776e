#pragma once

#include "sim/realm/guilds.hpp"
#include "sim/realm/parties.hpp"

namespace passerby::sim {

/// Whispers, and party, guild and world chat. None of it is stored, or sent twice.
class ChatChannels {
 public:
  ChatChannels(Directory& directory, Parties& parties, Guilds& guilds, RealmOutput& output)
      : directory_(directory), parties_(parties), guilds_(guilds), output_(output) {}

  void begin_tick() { said_to_the_world_ = 0; }

  /// Throws `Refusal`.
  void say(const Directory::Entry& speaker, const wire::Say& say);
  /// To every zone that has players.
  void broadcast(records::Envelope envelope);

 private:
  Directory& directory_;
  Parties& parties_;
  Guilds& guilds_;
  RealmOutput& output_;
  /// In this tick.
  std::size_t said_to_the_world_ = 0;
};

}  // namespace passerby::sim
