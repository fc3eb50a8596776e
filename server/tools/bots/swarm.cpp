#include "tools/bots/swarm.hpp"

#include <algorithm>
#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <deque>

#include "net/descriptors.hpp"
#include "tools/bots/bot.hpp"

namespace passerby::tools {
namespace {

using Clock = std::chrono::steady_clock;

/// Few enough at the door that the server need turn none away.
constexpr std::size_t most_joining = 256;
constexpr std::chrono::seconds joining_patience{30};

/// Inputs are spread evenly over time, this finely.
constexpr std::chrono::milliseconds slice{1};

}  // namespace

class Swarm::Flock {
 public:
  explicit Flock(SwarmPlan plan) : plan_(std::move(plan)) { net::allow_most_descriptors(); }

  void join() {
    Clock::time_point last_progress = Clock::now();
    for (std::size_t entered = 0; entered < plan_.bots;) {
      while (bots_.size() < std::min(plan_.bots, entered + most_joining))
        bots_.emplace_back(context_, plan_, bots_.size(), tally_, directory_);
      run_slice();
      for (; entered < bots_.size() && bots_[entered].has_entered(); ++entered) last_progress = Clock::now();
      if (!tally_.is_clean()) throw std::runtime_error(tally_.last_problem);
      if (Clock::now() - last_progress > joining_patience)
        throw std::runtime_error("the server lets no more bots in");
    }
  }

  void resize(std::size_t bots) {
    plan_.bots = bots;
    while (bots_.size() > bots) bots_.pop_back();
    start_ = Clock::now();
    turns_ = 0;
    tally_ = {};
    join();
  }

  SwarmTally play(std::chrono::milliseconds duration) {
    tally_ = {};
    const std::uint64_t bytes_before = bytes_received();
    for (const Clock::time_point end = Clock::now() + duration; Clock::now() < end;) run_slice();
    tally_.bytes_received = bytes_received() - bytes_before;
    return tally_;
  }

 private:
  /// Gives each bot whose time has come its turn. They walk while others join, which spreads them out.
  void run_slice() {
    const std::chrono::duration<double> elapsed = Clock::now() - start_;
    const auto due =
        static_cast<std::size_t>(elapsed.count() * static_cast<double>(plan_.inputs_per_second * plan_.bots));
    // After a stall, each gets one turn and not all that it missed.
    if (due > turns_ + plan_.bots) turns_ = due - plan_.bots;
    for (; turns_ < due; ++turns_) {
      if (turns_ % plan_.bots < bots_.size()) bots_[turns_ % plan_.bots].act();
    }
    context_.run_for(slice);
  }

  [[nodiscard]] std::uint64_t bytes_received() const {
    std::uint64_t bytes = 0;
    for (const Bot& bot : bots_) bytes += bot.bytes_received();
    return bytes;
  }

  SwarmPlan plan_;
  SwarmTally tally_;
  boost::asio::io_context context_{1};
  boost::asio::executor_work_guard<boost::asio::io_context::executor_type> keep_running_{
      context_.get_executor()};
  Bot::Directory directory_;
  std::deque<Bot> bots_;
  Clock::time_point start_ = Clock::now();
  std::size_t turns_ = 0;
};

Swarm::Swarm(SwarmPlan plan) : flock_(std::make_unique<Flock>(std::move(plan))) {}

Swarm::~Swarm() = default;

void Swarm::join() {
  flock_->join();
}

void Swarm::resize(std::size_t bots) {
  flock_->resize(bots);
}

SwarmTally Swarm::play(std::chrono::milliseconds duration) {
  return flock_->play(duration);
}

}  // namespace passerby::tools
