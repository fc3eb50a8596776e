#pragma once

#include <sys/types.h>

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "support/paths.hpp"

namespace passerby::test {

/// Only a test that is going to fail waits this long.
constexpr std::chrono::seconds patience{60};

/// Asks again and again. Throws if `condition` does not come true in time.
void await(const std::string& what, const std::function<bool()>& condition);

/// A child process, whose output is kept. If it still runs at the end, it is killed.
class Process {
 public:
  /// It gets none of our PASSERBY_ variables, and then the `NAME=value` pairs in `environment`.
  explicit Process(std::vector<std::string> command, std::vector<std::string> environment = {});
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  [[nodiscard]] pid_t id() const { return id_; }
  [[nodiscard]] std::string out() const { return read_file(files_.path("out")); }
  [[nodiscard]] std::string err() const { return read_file(files_.path("err")); }

  [[nodiscard]] bool has_ended();
  /// The exit status, or 128 and the number of the signal that ended it.
  int wait();
  int stop(int signal);

 private:
  TempDir files_;
  pid_t id_ = 0;
  std::optional<int> status_;
};

struct Result {
  int status;
  std::string out;
  std::string err;
};

/// Both wait for it to end. The first looks for the program on the PATH.
Result run_program(std::vector<std::string> command);
Result passerby(std::vector<std::string> arguments);

}  // namespace passerby::test
