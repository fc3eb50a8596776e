#pragma once

#include <chrono>
#include <cstdio>
#include <optional>
#include <string>

namespace passerby::tools {

/// The framing of the language server and of the debug adapter: headers, a blank line, and JSON.
class Transport {
 public:
  Transport(int input, std::FILE* output) : input_(input), output_(output) {}

  /// Waits for a message's body. Nothing at the end of the input. Throws `std::runtime_error` if the framing
  /// is lost.
  std::optional<std::string> receive();
  /// Whether more has come already, or does within that time.
  [[nodiscard]] bool has_more(std::chrono::milliseconds patience) const;
  void send(std::string_view body);

 private:
  bool read_more();

  int input_;
  std::FILE* output_;
  std::string unread_;
};

}  // namespace passerby::tools
