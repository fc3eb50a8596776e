#pragma once

#include <string_view>

#include "sim/interest/audience.hpp"

namespace passerby::sim {

/// A player, or what is left of one who is between zones.
struct Speaker {
  const records::Character& record;
  Allowances& allowances;
  ObjectId id;
  Vec position;
};

/// Speech, which every player in view hears.
class Chat {
 public:
  static constexpr std::size_t most_characters = 1000;

  Chat(const ZoneContext& zone, Audience& audience) : zone_(zone), audience_(audience) {}

  /// A player's command. Throws `Refusal`.
  void say(const Speaker& speaker, std::string_view text);

  /// Throws `Refusal` if a player may not say that anywhere.
  static void check(std::string_view text);

  /// It is valid until the next call.
  const wire::ServerMessage& compose(ObjectId speaker, std::string_view name, std::string_view text);

 private:
  const ZoneContext& zone_;
  Audience& audience_;
  wire::ServerMessage message_;
};

}  // namespace passerby::sim
