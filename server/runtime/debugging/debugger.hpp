#pragma once

#include <condition_variable>
#include <mutex>

#include "base/pinned.hpp"
#include "runtime/debugging/breakpoints.hpp"
#include "runtime/debugging/standstill.hpp"

namespace passerby::runtime::debugging {

/// Decides where scripts stop, and answers the Debug Adapter Protocol's requests about them.
///
/// A zone's `Probe` tells it of each moment. To stop, it keeps that thread waiting, and meanwhile reads the
/// zone from the thread that brings the requests.
class Debugger : Pinned {
 public:
  /// Thrown through a test or a recording, between two ticks, when it is to end or to start again.
  struct Interruption {};

  /// `send` takes responses and events, which lack only their numbers. A live world cannot start again.
  Debugger(Sources sources, bool is_live, std::function<void(Json)> send);

  static Json response_to(const Json& request, Json body);
  static Json refusal_of(const Json& request, const std::string& reason);
  static Json event(const char* name, Json body = Json::object());

  /// So that breakpoints can be set in them before they run.
  void learn(std::span<const std::shared_ptr<const script::Program>> programs);
  void stop_on_entry() { course_.kind = Course::Kind::to_a_statement; }
  /// For "Run Without Debugging".
  void never_stop() { may_stop_ = false; }
  void handle(const Json& request);
  /// For good. Nothing stops any more.
  void let_go();
  [[nodiscard]] bool is_holding() const { return is_holding_; }
  /// Once a test or a recording has ended or was interrupted: whether it is to run from its start again.
  [[nodiscard]] bool starts_again();
  /// Not while the past is being gone through.
  void print(const char* category, const std::string& line);

 private:
  friend class Probe;
  using Lock = std::unique_lock<std::mutex>;

  /// A reason to stop.
  struct Hit {
    const char* reason = "entry";
    std::string description{};
    std::int32_t breakpoint = 0;
    /// Where going back ends: before the statement that is to blame.
    Moment moment = Moment::none;
  };

  /// What it does until it next stops.
  struct Course {
    enum class Kind : std::uint8_t {
      on,
      to_anything,
      to_a_statement,
      /// To the next statement of `thread` that is no deeper than `depth`.
      step,
      /// Both run in silence up to `goal.moment`. The second notes the last hit before it.
      seek,
      search,
      /// To the end of the tick, to start again with `next_course_` or to end.
      abandon
    };

    Kind kind = Kind::on;
    std::int32_t thread = 0;
    std::size_t depth = 0;
    Hit goal{};
  };

  /// One at which it may stop: before a statement, after a run, or between runs.
  struct Point {
    Standstill::Thread thread;
    bool is_before_statement = false;
    std::optional<Hit> hit{};
    std::span<sim::Core* const> zones{};
  };

  /// For a probe. It waits while another zone is held.
  [[nodiscard]] Lock enter();
  void pass(Lock& lock, const Point& point);
  [[nodiscard]] std::optional<Hit> reason_to_stop(const Point& point);
  void hold(Lock& lock, const Point& point, const Hit& hit);
  [[nodiscard]] bool is_in_the_past() const { return course_.kind >= Course::Kind::seek; }
  void say(const char* category, const std::string& line) const;

  Json answer(const std::string& command, const Json& arguments);
  [[nodiscard]] Standstill& standstill();
  [[nodiscard]] Course course_for(const std::string& command, const Json& arguments);
  void take_course(Course course);
  void prime_watches();

  Sources sources_;
  const bool is_live_;
  bool may_stop_ = true;
  std::function<void(Json)> send_;

  std::mutex mutex_;
  std::condition_variable released_;
  Breakpoints breakpoints_;
  Trails trails_;
  Course course_;
  std::optional<Course> next_course_;
  std::optional<Standstill> standstill_;
  std::atomic<bool> is_holding_ = false;
  Moment now_ = Moment::none;
  Moment last_statement_ = Moment::none;
  /// In a search: the last so far, and that as it was before the present run, which may be undone.
  std::optional<Hit> found_;
  std::optional<Hit> found_for_sure_;
  std::string fault_;
};

}  // namespace passerby::runtime::debugging
