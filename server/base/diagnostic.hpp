#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <vector>

namespace passerby {

/// Both count from 1, and columns count code points.
struct Position {
  std::uint32_t line = 1;
  std::uint32_t column = 1;

  auto operator<=>(const Position&) const = default;
};

struct Location {
  std::string path;
  Position position;
};

enum class Severity : std::uint8_t { error, warning };

/// Something wrong in a file that an author wrote.
struct Diagnostic {
  Location location;
  std::string message;
  Severity severity = Severity::error;

  /// `path:line:column: error: message`
  [[nodiscard]] std::string to_string() const;
};

/// Thrown to give up on one file or one statement. Whoever catches it reports it and goes on.
class SourceError : public std::runtime_error {
 public:
  SourceError(Location location, const std::string& message)
      : std::runtime_error(message), location_(std::move(location)) {}

  [[nodiscard]] Diagnostic diagnostic() const { return {location_, what()}; }

 private:
  Location location_;
};

/// Collects faults, so that one check reports them all.
class Diagnostics {
 public:
  void error(Location location, std::string message);
  void warning(Location location, std::string message);

  /// Runs `step`, and records the `SourceError` that it may throw. Returns whether it got through.
  template <class Step>
  bool attempt(const Step& step) {
    try {
      step();
      return true;
    } catch (const SourceError& failure) {
      found_.push_back(failure.diagnostic());
      return false;
    }
  }

  [[nodiscard]] std::size_t count(Severity severity) const;
  [[nodiscard]] bool has_errors() const { return count(Severity::error) > 0; }

  /// By file, then by position.
  [[nodiscard]] std::vector<Diagnostic> sorted() const;

 private:
  std::vector<Diagnostic> found_;
};

}  // namespace passerby
