#pragma once

#include <array>

#include "protocol/wire.hpp"
#include "sim/objects/objects.hpp"
#include "world/columns.hpp"

/// What the dead and the stunned cannot do. Every command, and every action that is under way, asks here.
namespace passerby::sim {

enum class Activity : std::uint8_t {
  // Begun by a command.
  idle,
  speak,
  answer,
  set_course,
  tidy_up,
  talk,
  fight,
  use_item,
  change_equipment,
  move_goods,
  trade,
  // Under way. A trade, an attack and a barrage go by the rows above.
  walk,
  finish_skill,
  finish_use,
};

/// A state that forbids something. A client is told both texts.
struct Impairment {
  const char* code;
  const char* message;
};

[[nodiscard]] Activity activity_of(const wire::ClientMessage& command);

/// Null if the character is free to do that.
[[nodiscard]] const Impairment* forbids(Activity activity, const Character& character, world::Marks marks);

}  // namespace passerby::sim
