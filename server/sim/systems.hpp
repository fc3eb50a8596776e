#pragma once

#include "sim/chat/chat.hpp"
#include "sim/commits/commits.hpp"
#include "sim/dialogue/dialogue.hpp"
#include "sim/interest/interest.hpp"
#include "sim/interest/mail.hpp"
#include "sim/interest/nearby.hpp"
#include "sim/items/ground_items.hpp"
#include "sim/movement/movement.hpp"
#include "sim/objects/population.hpp"
#include "sim/scripting/scheduler.hpp"
#include "sim/travel/travel.hpp"
#include "sim/zone_context.hpp"

namespace passerby::sim {

/// The parts of a zone, wired together. Each knows only those that it is given here. The whole is for
/// the two ways in: commands from players, and instructions from scripts.
struct Systems {
  ZoneContext zone;
  Population population{zone};
  Mail mail{};
  Nearby nearby{zone, population};
  Scheduler scheduler{zone, *this};
  Movement movement{zone, population, scheduler};
  Chat chat{zone, population, nearby, mail};
  Dialogue dialogue{zone, population, scheduler, mail};
  GroundItems items{zone, population};
  Commits commits{zone, population};
  Travel travel{zone, population, movement, mail, commits};
  Interest interest{zone, population, mail};
};

}  // namespace passerby::sim
