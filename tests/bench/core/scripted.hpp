#pragma once

#include <string>

#include "sim/core/core.hpp"
#include "sim/zone.hpp"
#include "support/game_folder.hpp"

namespace passerby::bench {

/// Ten instructions and two built-ins at each tick. peers/lua.cpp has the same in Lua.
inline constexpr const char* moody_script = R"(
.var mood
.var roll
again:  random roll, 0, 9
        mul roll, 3
        add mood, roll
        sub mood, 13
        ifless mood, 1000, calm
        set mood, 0
calm:   ifgreater mood, -1000, sane
        set mood, 0
sane:   add roll, mood
        ifequal roll, 5000, again
        sub mood, 1
        add mood, 1
        wait 1ms
        jump again
)";

/// An open map, on which so many NPCs are scattered that run the script.
void write_npcs(const test::GameFolder& folder, const std::string& map, std::size_t count,
                const std::string& script);

/// The zone of a folder's one map, in this process, with quotas that refuse nothing.
class BareZone {
 public:
  explicit BareZone(const test::GameFolder& folder);

  /// Throws if the zone puts off or refuses anything, or a script faults.
  void step();
  [[nodiscard]] sim::Core& core() { return zone_.core(); }
  /// Of the first variable of every fiber.
  [[nodiscard]] std::int64_t checksum();

 private:
  sim::ContentRef content_;
  memory::Pool pool_;
  sim::Zone zone_;
  sim::TickInput input_;
  sim::TickOutput output_;
};

}  // namespace passerby::bench
