#include "runtime/log.hpp"

#include <spdlog/async.h>
#include <spdlog/sinks/stdout_sinks.h>

#include "base/unicode.hpp"

namespace passerby::runtime {
namespace {

constexpr std::size_t queued_lines = 4096;
constexpr std::size_t most_line_bytes = 4096;

void write(spdlog::logger& logger, spdlog::level::level_enum level, std::string_view text) {
  if (logger.should_log(level)) logger.log(level, unicode::printable(text.substr(0, most_line_bytes)));
}

}  // namespace

struct Log::State {
  [[nodiscard]] std::shared_ptr<spdlog::logger> make_logger(const char* pattern) const {
    auto logger =
        std::make_shared<spdlog::async_logger>("", std::make_shared<spdlog::sinks::stderr_sink_mt>(), writer,
                                               spdlog::async_overflow_policy::overrun_oldest);
    logger->set_pattern(pattern, spdlog::pattern_time_type::utc);
    return logger;
  }

  std::shared_ptr<spdlog::details::thread_pool> writer =
      std::make_shared<spdlog::details::thread_pool>(queued_lines, 1);
  std::shared_ptr<spdlog::logger> events = make_logger("%Y-%m-%dT%H:%M:%S.%eZ %l: %v");
  /// Bare, so that editors and terminals can follow `path:line:column`.
  std::shared_ptr<spdlog::logger> faults = make_logger("%v");
};

Log::Log(const std::string& level) : state_(std::make_unique<State>()) {
  state_->events->set_level(spdlog::level::from_str(level));
}

Log::~Log() = default;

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

void Log::relay(std::string_view source, const sim::LogLine& line) {
  switch (line.kind) {
    case sim::LogLine::Kind::print: info(fmt::format("{}: {}", source, line.text)); break;
    case sim::LogLine::Kind::warning: warning(fmt::format("{}: {}", source, line.text)); break;
    case sim::LogLine::Kind::fault: write(*state_->faults, spdlog::level::err, line.text); break;
  }
}

}  // namespace passerby::runtime
