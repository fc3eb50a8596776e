#include "runtime/debugging/attachment.hpp"

#include "base/refusal.hpp"
#include "runtime/log.hpp"

namespace passerby::runtime::debugging {
namespace {

constexpr std::chrono::seconds longest_silence{3};
/// The adapter reads no request while it waits for an answer.
constexpr std::chrono::milliseconds longest_wait_for_news{30};
constexpr std::size_t most_lines_waiting = 1000;

}  // namespace

Json Attachment::exchange(const std::string& session, const Json& request,
                          std::span<const std::shared_ptr<const script::Program>> programs) {
  if (!is_allowed_) throw Refusal("not_allowed", "only a server that runs with --dev can be debugged");
  const std::string command = request.is_object() ? request.value("command", "") : "";
  if (command == "attach") attach(session, request);
  std::unique_lock lock(mutex_);
  if (!debugger_ || session != session_) throw Refusal("not_found", "the server has let go of this debugger");
  last_call_ = net::Clock::now();
  const std::shared_ptr<Debugger> attached = debugger_;
  lock.unlock();

  if (command == "setBreakpoints") attached->learn(programs);
  if (command == "disconnect") {
    detach();
  } else if (!command.empty() && command != "attach") {
    attached->handle(request);
  }
  lock.lock();
  if (command.empty()) has_news_.wait_for(lock, longest_wait_for_news, [this] { return !news_.empty(); });
  return std::exchange(news_, Json::array());
}

void Attachment::attach(const std::string& session, const Json& request) {
  const std::scoped_lock lock(mutex_);
  if (debugger_) throw Refusal("busy", "another debugger is attached");
  debugger_ =
      std::make_shared<Debugger>(Sources(request.at("arguments").at("game").get<std::string>(), false), true,
                                 [this](Json message) { keep(std::move(message)); });
  session_ = session;
  news_.clear();
  last_call_ = net::Clock::now();
  is_attached_ = true;
  log_.info("a debugger is attached");
  std::call_once(thread_started_, [this] {
    timer_.emplace(thread_.emplace("debugger", 1), [this] { check_on_adapter(); });
    thread_->post([this] { check_on_adapter(); });
  });
}

void Attachment::detach() {
  std::unique_lock lock(mutex_);
  const std::shared_ptr<Debugger> attached = std::exchange(debugger_, nullptr);
  is_attached_ = false;
  lock.unlock();
  if (!attached) return;
  attached->let_go();
  log_.info("the debugger has gone");
}

void Attachment::close() {
  is_allowed_ = false;
  detach();
  std::call_once(thread_started_, [] {});
  if (thread_) thread_->join();
}

void Attachment::keep(Json message) {
  const std::scoped_lock lock(mutex_);
  if (news_.size() < most_lines_waiting || message.value("event", "") != "output")
    news_.push_back(std::move(message));
  has_news_.notify_all();
}

void Attachment::check_on_adapter() {
  std::unique_lock lock(mutex_);
  const bool is_silent = net::Clock::now() > last_call_ + longest_silence;
  lock.unlock();
  if (is_silent) detach();
  timer_->fire_at(net::Clock::now() + longest_silence / 3);
}

std::shared_ptr<Debugger> Attachment::debugger() const {
  if (!is_attached_) return nullptr;
  const std::scoped_lock lock(mutex_);
  return debugger_;
}

bool Attachment::is_holding() const {
  const std::shared_ptr<Debugger> attached = debugger();
  return attached && attached->is_holding();
}

}  // namespace passerby::runtime::debugging
