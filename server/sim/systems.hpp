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
#include "sim/trade/trades.hpp"
#include "sim/travel/travel.hpp"
#include "sim/variables/saved_variables.hpp"
#include "sim/zone_context.hpp"

namespace passerby::sim {

/// The parts of a zone, wired together. Each knows only those that it is given here. The whole is for
/// the two ways in: commands from players, and instructions from scripts.
struct Systems {
  ZoneContext zone;
  Committer committer;
  Population population{zone};
  Mail mail{};
  Nearby nearby{zone, population};
  Scheduler scheduler{zone, *this};
  Movement movement{zone, population, scheduler};
  Chat chat{zone, population, nearby, mail};
  Dialogue dialogue{zone, population, scheduler, mail};
  Commits commits{zone, population, committer, mail};
  Holdings holdings{zone, committer, commits};
  GroundItems items{zone, population, committer, holdings};
  Trades trades{population, holdings, commits, mail};
  SavedVariables variables{committer, scheduler};
  Travel travel{zone, population, movement, mail, committer, commits};
  Interest interest{zone, population, mail};
};

}  // namespace passerby::sim
