#pragma once

#include <map>
#include <string>
#include <utility>

#include "script/vm/fiber.hpp"
#include "sim/core/checkpoint/archive.hpp"
#include "sim/core/scripting/task.hpp"
#include "sim/core/zone_context.hpp"

namespace passerby::sim {

/// Reports what goes wrong in scripts. Each place is reported in full once, and its repeats are counted
/// and summed up now and then, so that a thousand NPCs with one mistake do not bury the log.
class FaultLog {
 public:
  explicit FaultLog(ZoneContext& zone) : zone_(zone) {}

  /// For a task that is left at the instruction.
  void report(const Task& task, const std::string& message);
  void warn(const Location& where, const std::string& message);

  /// To be called at every tick.
  void begin_tick();
  /// Brings `due` forward to the next summing up, if there is anything to tell.
  void limit(Tick& due) const;
  /// Also forgets them, since the author has changed the scripts and wants to see what happens now.
  void on_reload();

  void checkpoint(Archive& archive) { archive(recent_, next_sum_); }

 private:
  struct Repeats {
    LogLine first;
    std::size_t count = 0;
  };

  void sum_up();
  /// Whether it is the first.
  bool count(LogLine line, const Location& where);

  ZoneContext& zone_;
  /// By path and position.
  std::map<std::pair<std::string, Position>, Repeats> recent_;
  Tick next_sum_;
};

}  // namespace passerby::sim
