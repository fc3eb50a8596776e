#include "runtime/ticker.hpp"

namespace passerby::runtime {
namespace {

constexpr std::int64_t most_ticks_behind = 5;
constexpr std::chrono::milliseconds delay_while_held{2};

}  // namespace

Ticker::Ticker(net::EventLoop& pool, TickRate rate, std::function<bool(Ticks)> tick)
    : pool_(pool), period_(rate.period()), tick_(std::move(tick)), timer_(pool, [this, latch = latch_] {
        const std::scoped_lock lock(latch->mutex);
        if (!latch->is_stopped) fire();
      }) {}

void Ticker::start() {
  const std::scoped_lock lock(latch_->mutex);
  due_ = net::Clock::now();
  timer_.fire_at(due_);
}

void Ticker::stop() {
  const std::scoped_lock lock(latch_->mutex);
  latch_->is_stopped = true;
}

Ticks Ticker::slept() const {
  if (!is_asleep_) return slept_;
  return {std::clamp<std::int64_t>((net::Clock::now() - due_) / period_, 0, may_sleep_.count)};
}

void Ticker::wake() {
  if (is_wanted_ || is_wanted_.exchange(true) || !is_asleep_) return;
  pool_.post([this, latch = latch_] {
    const std::scoped_lock lock(latch->mutex);
    if (!latch->is_stopped && is_asleep_) timer_.fire_at(due_);
  });
}

void Ticker::fire() {
  // A waking and the end of the sleep may both have set the timer off.
  if (net::Clock::now() < due_) return timer_.fire_at(due_);
  if (is_asleep_) {
    slept_ = slept();
    due_ += period_ * slept_.count;
    last_tick_ = net::Clock::now();
    is_asleep_ = false;
  }
  is_wanted_ = false;
  may_sleep_ = {};
  const bool ticked = tick_(slept_);
  const net::Clock::time_point now = net::Clock::now();
  if (!ticked) {
    timer_.fire_at(now + delay_while_held);
    return;
  }
  last_tick_ = now;
  const std::int64_t too_far_behind = std::max<std::int64_t>((now - due_) / period_ - most_ticks_behind, 0);
  given_up_ += too_far_behind;
  due_ += period_ * (1 + too_far_behind);
  slept_ = {};
  is_asleep_ = may_sleep_.count > 0;
  timer_.fire_at(is_wanted_ ? due_ : due_ + period_ * may_sleep_.count);
}

}  // namespace passerby::runtime
