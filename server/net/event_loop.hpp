#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <thread>
#include <vector>

namespace boost::asio {
class io_context;
}

namespace passerby::net {

using Clock = std::chrono::steady_clock;

/// An Asio context, for those who do not want Asio's headers.
class EventLoop {
 public:
  /// `threads` is how many will call `run`.
  explicit EventLoop(std::size_t threads = 1);
  ~EventLoop();

  /// Both from any thread. Work that has not begun when the loop stops is dropped.
  void post(std::function<void()> work);
  void stop();

  /// Returns only after `stop`.
  void run();

  /// Takes over SIGINT and SIGTERM for the life of the loop. Either stops it.
  void stop_on_signals();
  /// Likewise SIGHUP, which calls back on the loop.
  void on_hangup(std::function<void()> callback);

  [[nodiscard]] boost::asio::io_context& context();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// A loop with threads of its own.
class ThreadPool : public EventLoop {
 public:
  /// The name shows in `top` and in profiles.
  ThreadPool(const char* name, std::size_t threads);
  ~ThreadPool() { join(); }

  /// Stops, and waits for the work that has begun.
  void join();

 private:
  std::vector<std::thread> threads_;
};

/// A loop for each thread. A connection stays with one of them, and so needs no lock.
class NetworkThreads {
 public:
  explicit NetworkThreads(std::size_t count) : loops_(count) {}

  /// It also listens, and has all else that is not one connection's business.
  [[nodiscard]] EventLoop& first() { return loops_.front(); }
  [[nodiscard]] std::span<EventLoop> loops() { return loops_; }

  /// Runs the first on this thread. Returns when that is stopped, and the others have stopped with it.
  void run();

 private:
  std::vector<EventLoop> loops_;
};

/// Those that this process may run on.
std::size_t usable_cores();

/// Calls back on a loop, unless it is destroyed first. It must not outlive the loop.
class Timer {
 public:
  Timer(EventLoop& loop, std::function<void()> callback);
  ~Timer();

  void fire_at(Clock::time_point when);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace passerby::net
