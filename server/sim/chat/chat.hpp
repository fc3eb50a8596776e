#pragma once

#include <string_view>

#include "sim/interest/mail.hpp"
#include "sim/interest/nearby.hpp"

namespace passerby::sim {

/// Speech, which every player in view hears.
class Chat {
 public:
  static constexpr std::size_t most_characters = 1000;

  Chat(ZoneContext& zone, const Population& population, Nearby& nearby, Mail& mail)
      : zone_(zone), population_(population), nearby_(nearby), mail_(mail) {}

  /// A player's command.
  void say(Player& player, std::string_view text);

  /// `name` is the speaker's name at the time of speaking.
  void broadcast(const world::ObjectHead& speaker, std::string_view name, std::string_view text,
                 bool scripted);

 private:
  ZoneContext& zone_;
  const Population& population_;
  Nearby& nearby_;
  Mail& mail_;
  wire::ServerMessage message_;
};

}  // namespace passerby::sim
