#include "runtime/log.hpp"

#include <poll.h>
#include <spdlog/async.h>
#include <spdlog/sinks/base_sink.h>
#include <unistd.h>

#include <atomic>
#include <climits>
#include <deque>
#include <nlohmann/json.hpp>
#include <semaphore>

#include "base/unicode.hpp"

namespace passerby::runtime {
namespace {

constexpr std::size_t queued_lines = 4096;
constexpr std::size_t most_line_bytes = 4096;

constexpr std::size_t faults_remembered = 50;
constexpr const char* json_pattern = R"({"time":"%Y-%m-%dT%H:%M:%S.%eZ","level":"%l",%v})";

std::string json_member(const char* key, std::string_view value) {
  return fmt::format(R"("{}":{})", key,
                     nlohmann::json(value).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
}

/// Like spdlog's own, but once told to hurry it gives up on a stderr that nobody reads.
class StderrSink : public spdlog::sinks::base_sink<std::mutex> {
 public:
  StderrSink(const std::atomic<bool>& hurry, std::counting_semaphore<>& flushed)
      : hurry_(hurry), flushed_(flushed) {}

 private:
  void sink_it_(const spdlog::details::log_msg& message) override {
    constexpr int patience_ms = 500;
    spdlog::memory_buf_t line;
    formatter_->format(message, line);
    for (std::string_view rest(line.data(), line.size()); !rest.empty() && !given_up_;) {
      pollfd out{.fd = STDERR_FILENO, .events = POLLOUT};
      if (poll(&out, 1, patience_ms) <= 0) {
        given_up_ = hurry_;
        continue;
      }
      const ssize_t written =
          ::write(STDERR_FILENO, rest.data(), std::min<std::size_t>(rest.size(), PIPE_BUF));
      if (written <= 0) return;
      rest.remove_prefix(static_cast<std::size_t>(written));
    }
  }

  void flush_() override { flushed_.release(); }

  const std::atomic<bool>& hurry_;
  std::counting_semaphore<>& flushed_;
  bool given_up_ = false;
};

}  // namespace

struct Log::State {
  void write(spdlog::level::level_enum level, std::string_view text, std::string_view source = {}) const {
    if (!events->should_log(level)) return;
    const std::string safe = unicode::printable(text.substr(0, most_line_bytes));
    if (is_json) {
      events->log(level,
                  (source.empty() ? "" : json_member("zone", source) + ',') + json_member("message", safe));
    } else {
      events->log(level, source.empty() ? safe : unicode::printable(source) + ": " + safe);
    }
  }

  [[nodiscard]] std::shared_ptr<spdlog::logger> make_logger(const char* pattern) {
    auto logger =
        std::make_shared<spdlog::async_logger>("", std::make_shared<StderrSink>(closing, flushed), writer,
                                               spdlog::async_overflow_policy::overrun_oldest);
    logger->set_pattern(is_json ? json_pattern : pattern, spdlog::pattern_time_type::utc);
    return logger;
  }

  bool is_json;
  std::atomic<bool> closing = false;
  std::counting_semaphore<> flushed{0};
  mutable std::mutex faults_mutex;
  std::deque<Fault> recent_faults;
  std::atomic<std::int64_t> fault_count = 0;
  std::function<void(std::string_view)> fault_listener;
  std::shared_ptr<spdlog::details::thread_pool> writer =
      std::make_shared<spdlog::details::thread_pool>(queued_lines, 1);
  std::shared_ptr<spdlog::logger> events = make_logger("%Y-%m-%dT%H:%M:%S.%eZ %l: %v");
  /// Bare, so that editors and terminals can follow `path:line:column`.
  std::shared_ptr<spdlog::logger> faults = make_logger("%v");
};

Log::Log(const std::string& level, const std::string& format) : state_(new State{format == "json"}) {
  state_->events->set_level(spdlog::level::from_str(level));
}

Log::~Log() {
  state_->closing = true;
  // Joins its thread, before the loggers go.
  state_->writer.reset();
}

void Log::debug(std::string_view text) {
  state_->write(spdlog::level::debug, text);
}

void Log::info(std::string_view text) {
  state_->write(spdlog::level::info, text);
}

void Log::warning(std::string_view text) {
  state_->write(spdlog::level::warn, text);
}

void Log::error(std::string_view text) {
  state_->write(spdlog::level::err, text);
}

void Log::fault(std::string_view text) {
  text = text.substr(0, unicode::offset_of(text, most_line_bytes));
  state_->faults->error(state_->is_json ? R"("fault":true,)" + json_member("message", text)
                                        : std::string(text));
  ++state_->fault_count;
  {
    const std::scoped_lock lock(state_->faults_mutex);
    state_->recent_faults.push_front({std::chrono::system_clock::now(), std::string(text)});
    if (state_->recent_faults.size() > faults_remembered) state_->recent_faults.pop_back();
  }
  if (state_->fault_listener) state_->fault_listener(text);
}

void Log::copy_faults_to(std::function<void(std::string_view)> listener) {
  state_->fault_listener = std::move(listener);
}

void Log::relay(std::string_view source, const sim::LogLine& line) {
  switch (line.kind) {
    case sim::LogLine::Kind::print: state_->write(spdlog::level::info, line.text, source); break;
    case sim::LogLine::Kind::warning: state_->write(spdlog::level::warn, line.text, source); break;
    case sim::LogLine::Kind::fault: fault(line.text); break;
  }
}

void Log::flush(std::chrono::milliseconds patience) {
  state_->events->flush();
  std::ignore = state_->flushed.try_acquire_for(patience);
}

std::vector<Log::Fault> Log::recent_faults() const {
  const std::scoped_lock lock(state_->faults_mutex);
  return {state_->recent_faults.begin(), state_->recent_faults.end()};
}

std::int64_t Log::fault_count() const {
  return state_->fault_count;
}

}  // namespace passerby::runtime
