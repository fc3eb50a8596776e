#pragma once

#include "net/event_loop.hpp"
#include "runtime/debugging/debugger.hpp"

namespace passerby::runtime {
class Log;
}

namespace passerby::runtime::debugging {

/// The one debugger that a running server may have. Its adapter keeps calling for news, and one that has
/// stopped doing so is let go of, so that no zone is held for ever. Any thread may use it.
class Attachment : Pinned {
 public:
  Attachment(bool is_allowed, Log& log) : is_allowed_(is_allowed), log_(log) {}

  /// Hands over a request, unless it is null, and gives what there is for the editor. `attach` begins a
  /// session. Throws `Refusal`.
  Json exchange(const std::string& session, const Json& request,
                std::span<const std::shared_ptr<const script::Program>> programs);
  /// Null if there is none.
  [[nodiscard]] std::shared_ptr<Debugger> debugger() const;
  [[nodiscard]] bool is_holding() const;
  /// For good.
  void close();

 private:
  void attach(const std::string& session, const Json& request);
  void detach();
  void keep(Json message);
  void check_on_adapter();

  std::atomic<bool> is_allowed_;
  Log& log_;
  std::atomic<bool> is_attached_ = false;

  /// It is never held while the debugger is called.
  mutable std::mutex mutex_;
  std::condition_variable has_news_;
  std::shared_ptr<Debugger> debugger_;
  std::string session_;
  Json news_ = Json::array();
  net::Clock::time_point last_call_;

  std::once_flag thread_started_;
  std::optional<net::ThreadPool> thread_;
  std::optional<net::Timer> timer_;
};

}  // namespace passerby::runtime::debugging
