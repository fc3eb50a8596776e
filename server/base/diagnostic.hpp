#pragma once

#include <cstdint>
#include <memory>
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
  /// The file's text and the place in it, if it could be read.
  std::shared_ptr<const std::string> text;
  std::size_t offset = 0;

  /// `path:line:column`
  [[nodiscard]] std::string to_string() const;
};

enum class Severity : std::uint8_t {
  error,
  /// An error that costs the game only the thing that has it.
  omission,
  warning,
};

/// Something wrong in a file that an author wrote.
struct Diagnostic {
  Location location;
  std::string message;
  Severity severity = Severity::error;
  /// Such as a call trace.
  std::vector<std::string> notes;
  /// It may be right as a part of a script that includes its file.
  bool needs_an_includer = false;

  /// `path:line:column: error: message`
  [[nodiscard]] std::string to_string() const;
  /// That, and on further lines the source, a caret and the notes. It is safe for a terminal.
  [[nodiscard]] std::string in_full() const;
};

/// Thrown to give up on one file or one statement. Whoever catches it reports it and goes on.
class SourceError : public std::runtime_error {
 public:
  SourceError(Location location, const std::string& message, bool needs_an_includer = false)
      : std::runtime_error(message), location_(std::move(location)), needs_an_includer_(needs_an_includer) {}

  [[nodiscard]] Diagnostic diagnostic() const {
    return {.location = location_, .message = what(), .needs_an_includer = needs_an_includer_};
  }

 private:
  Location location_;
  bool needs_an_includer_;
};

/// Collects faults, so that one check reports them all.
class Diagnostics {
 public:
  void add(Diagnostic diagnostic);
  void add_all(const Diagnostics& others);
  void error(Location location, std::string message) { add({std::move(location), std::move(message)}); }
  void warning(Location location, std::string message) {
    add({std::move(location), std::move(message), Severity::warning});
  }

  /// Runs `step`, and records the `SourceError` that it may throw. Returns whether it got through.
  template <class Step>
  bool attempt(const Step& step) {
    try {
      step();
      return true;
    } catch (const SourceError& failure) {
      add(failure.diagnostic());
      return false;
    }
  }

  [[nodiscard]] std::size_t error_count() const { return errors_; }
  [[nodiscard]] bool has_errors() const { return errors_ > 0; }

  /// By file, then by position. A fault in a file that several scripts include is listed once.
  [[nodiscard]] std::vector<Diagnostic> sorted() const;

 private:
  std::vector<Diagnostic> found_;
  std::size_t errors_ = 0;
};

}  // namespace passerby
