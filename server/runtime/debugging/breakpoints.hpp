#pragma once

#include <functional>

#include <span>
#include "runtime/debugging/sources.hpp"
#include "runtime/debugging/trails.hpp"
#include "runtime/inspection/vantage.hpp"

namespace passerby::runtime::debugging {

/// What breakpoints of every kind have.
struct Breakpoint {
  /// From the protocol's. Throws `Mistake`.
  Breakpoint(std::int32_t its_id, const Json& given);

  /// Whether it stops this time. A condition that cannot be worked out does, and `problem` says why.
  bool is_hit(const Vantage& from, std::string& problem);

  std::int32_t id;
  std::string condition;
  /// An expression that lacks only the count at its start.
  std::string hit_condition;
  std::string log_message;
  std::int64_t hits = 0;
};

/// A data breakpoint: a name, and whose it is.
struct Watch : Breakpoint {
  /// The protocol's `dataId` for what the name means from there. Nothing if it means nothing.
  static std::optional<std::string> id_for(const std::string& name, const Vantage& from,
                                           Moment fibers_first_run);

  Watch(std::int32_t its_id, const Json& given);

  /// Says how it has changed since it was last looked at, if it is in sight of whoever is running.
  std::optional<std::string> look(const Vantage& running, Moment fibers_first_run);
  /// A `world.` variable changes in the realm, later. So what counts is the step that asks for it.
  [[nodiscard]] bool is_written_by(const script::Program& program, const script::Instruction& step) const;

  Json target;
  std::string name;
  /// Null until it has been seen, and as it was before the present run.
  Json value;
  Json before_run;
};

class Breakpoints {
 public:
  // Each answers the request of that name.
  Json set_lines(const Json& arguments, const Sources& sources);
  Json set_data(const Json& arguments);
  Json set_exceptions(const Json& arguments);

  /// Those on the statement's line.
  [[nodiscard]] std::span<Breakpoint* const> at(const Outline& outline, const Outline::Statement& statement,
                                                const Sources& sources);
  /// For a run from the start.
  void forget_the_past();

  std::vector<Watch> watches;
  bool stops_at_faults = true;

 private:
  struct InFile {
    Sources::Shown shown;
    /// By the line that was asked for.
    std::multimap<std::uint32_t, Breakpoint> lines;
  };
  using Lines = std::map<std::uint32_t, std::vector<Breakpoint*>>;

  /// By key and reference.
  std::map<std::pair<std::string, std::size_t>, InFile> by_source_;
  /// Where they lie in each file of each program that has run. A reload may bring other versions.
  std::map<std::pair<const Outline*, std::uint32_t>, Lines> placed_;
  std::int32_t last_id_ = 0;
};

}  // namespace passerby::runtime::debugging
