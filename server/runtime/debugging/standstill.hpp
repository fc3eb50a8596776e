#pragma once

#include <deque>

#include "runtime/debugging/sources.hpp"
#include "runtime/debugging/trails.hpp"
#include "runtime/inspection/vantage.hpp"

namespace passerby::runtime::debugging {

/// The world while the debugger holds it, as the protocol shows it. Each fiber is a thread, and so is each
/// zone, whose one frame has its objects. All that it has numbered ends with it.
class Standstill {
 public:
  struct Thread {
    Vantage vantage;
    /// Both are null for a zone.
    Trail* trail = nullptr;
    script::Address at = 0;
  };

  /// `stopped` is the one that it is about, which is in one of the zones.
  Standstill(Thread stopped, std::vector<sim::Core*> zones, Trails& trails, Sources& sources);

  [[nodiscard]] std::int32_t stopped_thread() const { return stopped_; }
  /// Throws `Mistake`, as the rest do.
  [[nodiscard]] const Thread& thread(std::int32_t id) const;
  [[nodiscard]] const std::vector<sim::Core*>& zones() const { return zones_; }

  // Each answers the request of that name.
  [[nodiscard]] Json threads(const Json& arguments);
  [[nodiscard]] Json stack_trace(const Json& arguments);
  [[nodiscard]] Json scopes(const Json& arguments);
  [[nodiscard]] Json variables(const Json& arguments);
  [[nodiscard]] Json evaluate(const Json& arguments);
  [[nodiscard]] Json data_breakpoint_info(const Json& arguments);

 private:
  /// What can be opened in the editor's tree.
  struct Branch {
    Thread from;
    Json members;
    /// What comes before a member's key in its name. Nothing if its members have no names.
    std::optional<std::string> prefix;
  };

  void add_fibers_of(sim::Core& core, Trails& trails);
  [[nodiscard]] const Thread& frame_in(const Json& arguments) const;
  [[nodiscard]] Branch branch_for(const Thread& from, ObjectId object) const;
  /// Gives its `variablesReference`, which is 0 if it has no members.
  std::size_t number(Branch branch);

  Sources& sources_;
  std::vector<sim::Core*> zones_;
  std::map<std::int32_t, Thread> threads_;
  std::int32_t stopped_ = 0;
  std::deque<Thread> frames_;
  std::deque<Branch> branches_;
};

}  // namespace passerby::runtime::debugging
