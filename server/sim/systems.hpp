#pragma once

#include "sim/chat/chat.hpp"
#include "sim/clock/calendar.hpp"
#include "sim/combat/assaults.hpp"
#include "sim/combat/backlog.hpp"
#include "sim/commits/commits.hpp"
#include "sim/dialogue/dialogue.hpp"
#include "sim/events/presence.hpp"
#include "sim/instances/visits.hpp"
#include "sim/interest/audience.hpp"
#include "sim/interest/interest.hpp"
#include "sim/items/ground_items.hpp"
#include "sim/minds/senses.hpp"
#include "sim/movement/movement.hpp"
#include "sim/objects/placements.hpp"
#include "sim/objects/spawn_areas.hpp"
#include "sim/projectiles/barrages.hpp"
#include "sim/reload/orphans.hpp"
#include "sim/scripting/signals.hpp"
#include "sim/scripting/timers.hpp"
#include "sim/society/post.hpp"
#include "sim/society/society.hpp"
#include "sim/stats/statuses.hpp"
#include "sim/trade/trades.hpp"
#include "sim/travel/travel.hpp"
#include "sim/variables/saved_variables.hpp"
#include "sim/zone_context.hpp"

namespace passerby::sim {

/// The parts of a zone, wired together. Each knows only those that it is given here. The whole is for
/// the ways in: commands from players, instructions from scripts, and reloads.
struct Systems {
  ZoneContext zone;
  /// It outlasts the rest, in a room.
  Committer& committer;
  Population population{zone};
  Mail mail{};
  Nearby nearby{zone, population};
  Overflow overflow{zone, population, mail};
  Transit transit{zone, committer};
  Audience audience{zone, nearby, mail, overflow, transit};

  FaultLog faults{zone};
  Scheduler scheduler{zone, faults, *this};
  Casting casting{zone, scheduler};
  Signals signals{zone, population, scheduler};
  Timers timers{zone, scheduler, casting};
  Calendar calendar{zone, population, scheduler, committer};
  Movement movement{zone, population, scheduler};
  Stats stats{zone, population, scheduler, movement};
  Statuses statuses{zone, population, scheduler, casting, stats};
  Cooldowns cooldowns{zone, stats};
  Spawner spawner{zone, population, casting, stats};
  SpawnAreas spawn_areas{zone, population, spawner};
  Placements placements{zone, population, spawner};

  Chat chat{zone, audience};
  Dispatcher dispatcher{zone, population, audience, overflow, committer, scheduler};
  Commits commits{zone, population, committer, mail};
  Quests quests{zone, population, calendar, stats, commits};
  Society society{zone, population, nearby, mail, audience, committer, commits};
  Dialogue dialogue{zone, population, scheduler, mail, dispatcher, quests};
  Presence presence{zone, population, nearby, scheduler, casting, placements, dialogue, quests};

  Holdings holdings{zone, committer, commits, stats, quests};
  Post post{population, mail, calendar, holdings};
  GroundItems items{zone, population, committer, holdings};
  Trades trades{population, holdings, commits, mail};
  SavedVariables variables{zone, committer, scheduler};
  Travel travel{zone, population, movement, mail, committer, commits, transit};
  Visits visits{population, scheduler, committer, travel};
  Sides sides{zone, population};
  Senses senses{zone, population, scheduler, sides};
  Skills skills{zone, population, scheduler, casting, audience, sides, stats, cooldowns, commits};
  Assaults assaults{zone, population, movement, sides, skills};
  Backlog backlog{zone, population, mail, cooldowns, skills};
  Projectiles projectiles{zone, population, scheduler, casting, audience, sides};
  Barrages barrages{zone, population, projectiles};
  Interest interest{zone, population, stats, mail};
  Orphans orphans{zone};
};

}  // namespace passerby::sim
