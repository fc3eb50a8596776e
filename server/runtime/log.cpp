#include "runtime/log.hpp"

#include <poll.h>
#include <spdlog/async.h>
#include <spdlog/sinks/base_sink.h>
#include <unistd.h>

#include <atomic>
#include <climits>

#include "base/unicode.hpp"

namespace passerby::runtime {
namespace {

constexpr std::size_t queued_lines = 4096;
constexpr std::size_t most_line_bytes = 4096;

void write(spdlog::logger& logger, spdlog::level::level_enum level, std::string_view text) {
  if (logger.should_log(level)) logger.log(level, unicode::printable(text.substr(0, most_line_bytes)));
}

/// Like spdlog's own, but once told to hurry it gives up on a stderr that nobody reads.
class StderrSink : public spdlog::sinks::base_sink<std::mutex> {
 public:
  explicit StderrSink(const std::atomic<bool>& hurry) : hurry_(hurry) {}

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

  void flush_() override {}

  const std::atomic<bool>& hurry_;
  bool given_up_ = false;
};

}  // namespace

struct Log::State {
  [[nodiscard]] std::shared_ptr<spdlog::logger> make_logger(const char* pattern) const {
    auto logger = std::make_shared<spdlog::async_logger>("", std::make_shared<StderrSink>(closing), writer,
                                                         spdlog::async_overflow_policy::overrun_oldest);
    logger->set_pattern(pattern, spdlog::pattern_time_type::utc);
    return logger;
  }

  std::atomic<bool> closing = false;
  std::function<void(std::string_view)> fault_listener;
  std::shared_ptr<spdlog::details::thread_pool> writer =
      std::make_shared<spdlog::details::thread_pool>(queued_lines, 1);
  std::shared_ptr<spdlog::logger> events = make_logger("%Y-%m-%dT%H:%M:%S.%eZ %l: %v");
  /// Bare, so that editors and terminals can follow `path:line:column`.
  std::shared_ptr<spdlog::logger> faults = make_logger("%v");
};

Log::Log(const std::string& level) : state_(std::make_unique<State>()) {
  state_->events->set_level(spdlog::level::from_str(level));
}

Log::~Log() {
  state_->closing = true;
  // Joins its thread, before the loggers go.
  state_->writer.reset();
}

void Log::debug(std::string_view text) {
  write(*state_->events, spdlog::level::debug, text);
}

void Log::info(std::string_view text) {
  write(*state_->events, spdlog::level::info, text);
}

void Log::warning(std::string_view text) {
  write(*state_->events, spdlog::level::warn, text);
}

void Log::error(std::string_view text) {
  write(*state_->events, spdlog::level::err, text);
}

void Log::fault(std::string_view text) {
  text = text.substr(0, unicode::offset_of(text, most_line_bytes));
  state_->faults->error(text);
  if (state_->fault_listener) state_->fault_listener(text);
}

void Log::copy_faults_to(std::function<void(std::string_view)> listener) {
  state_->fault_listener = std::move(listener);
}

void Log::relay(std::string_view source, const sim::LogLine& line) {
  switch (line.kind) {
    case sim::LogLine::Kind::print: info(fmt::format("{}: {}", source, line.text)); break;
    case sim::LogLine::Kind::warning: warning(fmt::format("{}: {}", source, line.text)); break;
    case sim::LogLine::Kind::fault: fault(line.text); break;
  }
}

}  // namespace passerby::runtime
