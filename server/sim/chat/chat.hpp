#pragma once

#include <string_view>

#include "sim/interest/audience.hpp"

namespace passerby::sim {

/// Speech, which every player in view hears.
class Chat {
 public:
  static constexpr std::size_t most_characters = 1000;

  Chat(const ZoneContext& zone, const Population& population, Audience& audience)
      : zone_(zone), population_(population), audience_(audience) {}

  /// A player's command. Throws `Refusal`.
  void say(Player& player, std::string_view text);

  /// Throws `Refusal` if a player may not say that anywhere.
  static void check(std::string_view text);

  /// An NPC's or a script's words. `name` is the speaker's name at the time of speaking.
  void broadcast(const world::ObjectHead& speaker, std::string_view name, std::string_view text);

 private:
  const wire::ServerMessage& compose(const world::ObjectHead& speaker, std::string_view name,
                                     std::string_view text);

  const ZoneContext& zone_;
  const Population& population_;
  Audience& audience_;
  wire::ServerMessage message_;
};

}  // namespace passerby::sim
