#include "net/event_loop.hpp"

#include <pthread.h>
#include <sched.h>

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>
#include <deque>
#include <optional>

namespace passerby::net {

namespace asio = boost::asio;

struct EventLoop::State {
  explicit State(std::size_t threads) : context(static_cast<int>(threads)) {}

  asio::io_context context;
  asio::executor_work_guard<asio::io_context::executor_type> keep_running{context.get_executor()};
  std::optional<asio::signal_set> signals;
  std::optional<asio::signal_set> hangups;
};

EventLoop::EventLoop(std::size_t threads) : state_(std::make_unique<State>(threads)) {}

EventLoop::~EventLoop() = default;

void EventLoop::post(std::function<void()> work) {
  asio::post(state_->context, std::move(work));
}

void EventLoop::stop() {
  state_->context.stop();
}

void EventLoop::run() {
  state_->context.run();
}

void EventLoop::stop_on_signals() {
  state_->signals.emplace(state_->context, SIGINT, SIGTERM)
      .async_wait([this](const auto& error, int /*signal*/) {
        if (!error) stop();
      });
}

void EventLoop::on_hangup(std::function<void()> callback) {
  if (!state_->hangups) state_->hangups.emplace(state_->context, SIGHUP);
  state_->hangups->async_wait([this, callback = std::move(callback)](const auto& error, int /*signal*/) {
    if (error) return;
    callback();
    on_hangup(callback);
  });
}

asio::io_context& EventLoop::context() {
  return state_->context;
}

ThreadPool::ThreadPool(const char* name, std::size_t threads) : EventLoop(threads) {
  try {
    while (threads_.size() < threads)
      pthread_setname_np(threads_.emplace_back([this] { run(); }).native_handle(), name);
  } catch (...) {
    // No destructor will, and a thread that is dropped while it runs ends the process.
    join();
    throw;
  }
}

void ThreadPool::join() {
  stop();
  for (std::thread& thread : threads_) thread.join();
  threads_.clear();
}

void NetworkThreads::run() {
  struct Runner {
    Runner(EventLoop& its_loop, EventLoop& first)
        : loop(its_loop), thread([this, &first] {
            try {
              loop.run();
            } catch (...) {
              // So that it ends the server as it would on the first thread.
              first.post([failure = std::current_exception()] { std::rethrow_exception(failure); });
            }
          }) {
      pthread_setname_np(thread.native_handle(), "network");
    }
    ~Runner() { loop.stop(); }

    EventLoop& loop;
    std::jthread thread;
  };
  std::deque<Runner> others;
  for (EventLoop& loop : loops().subspan(1)) others.emplace_back(loop, first());
  first().run();
}

std::size_t usable_cores() {
  cpu_set_t allowed{};
  return sched_getaffinity(0, sizeof allowed, &allowed) == 0
             ? CPU_COUNT(&allowed)
             : std::max(std::thread::hardware_concurrency(), 1U);
}

struct Timer::State {
  asio::steady_timer timer;
  /// Shared, because a timer that is already due calls its handler even after it is destroyed.
  std::shared_ptr<std::function<void()>> callback;
};

Timer::Timer(EventLoop& loop, std::function<void()> callback)
    : state_(new State{asio::steady_timer(loop.context()),
                       std::make_shared<std::function<void()>>(std::move(callback))}) {}

Timer::~Timer() = default;

void Timer::fire_at(Clock::time_point when) {
  state_->timer.expires_at(when);
  state_->timer.async_wait([weak = std::weak_ptr(state_->callback)](const auto& error) {
    if (const auto callback = weak.lock(); callback && !error) (*callback)();
  });
}

}  // namespace passerby::net
