#include "runtime/ticker.hpp"

namespace passerby::runtime {
namespace {

constexpr std::int64_t most_ticks_behind = 5;
constexpr std::chrono::milliseconds delay_while_held{2};

}  // namespace

Ticker::Ticker(net::EventLoop& pool, TickRate rate, std::function<bool()> tick)
    : period_(rate.period()), tick_(std::move(tick)), timer_(pool, [this, latch = latch_] {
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

void Ticker::fire() {
  const bool ticked = tick_();
  const net::Clock::time_point now = net::Clock::now();
  if (!ticked) {
    timer_.fire_at(now + delay_while_held);
    return;
  }
  last_tick_ = now;
  const std::int64_t too_far_behind = std::max<std::int64_t>((now - due_) / period_ - most_ticks_behind, 0);
  given_up_ += too_far_behind;
  due_ += period_ * (1 + too_far_behind);
  timer_.fire_at(due_);
}

}  // namespace passerby::runtime
