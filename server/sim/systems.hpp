#pragma once

#include "sim/chat/chat.hpp"
#include "sim/clock/calendar.hpp"
#include "sim/commits/commits.hpp"
#include "sim/dialogue/dialogue.hpp"
#include "sim/events/presence.hpp"
#include "sim/interest/audience.hpp"
#include "sim/interest/interest.hpp"
#include "sim/items/ground_items.hpp"
#include "sim/movement/movement.hpp"
#include "sim/objects/placements.hpp"
#include "sim/scripting/signals.hpp"
#include "sim/scripting/timers.hpp"
#include "sim/trade/trades.hpp"
#include "sim/travel/travel.hpp"
#include "sim/variables/saved_variables.hpp"
#include "sim/zone_context.hpp"

namespace passerby::sim {

/// The parts of a zone, wired together. Each knows only those that it is given here. The whole is for
/// the ways in: commands from players, instructions from scripts, and reloads.
struct Systems {
  ZoneContext zone;
  Committer committer;
  Population population{zone};
  Mail mail{};
  Nearby nearby{zone, population};
  Audience audience{zone, nearby, mail};

  FaultLog faults{zone};
  Scheduler scheduler{zone, faults, *this};
  Casting casting{zone, scheduler};
  Signals signals{zone, population, scheduler};
  Timers timers{zone, scheduler, casting};
  Calendar calendar{zone, population, scheduler, committer};
  Spawner spawner{zone, population, casting};
  Placements placements{zone, population, spawner};

  Movement movement{zone, population, scheduler};
  Chat chat{zone, population, audience};
  Dialogue dialogue{zone, population, scheduler, mail};
  Presence presence{zone, population, nearby, scheduler, casting, placements, dialogue};
  Commits commits{zone, population, committer, mail};
  Holdings holdings{zone, committer, commits};
  GroundItems items{zone, population, committer, holdings};
  Trades trades{population, holdings, commits, mail};
  SavedVariables variables{committer, scheduler};
  Travel travel{zone, population, movement, mail, committer, commits};
  Interest interest{zone, population, mail};
};

}  // namespace passerby::sim
