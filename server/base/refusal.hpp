#pragma once

#include <stdexcept>
#include <string>

namespace passerby {

/// Why a command cannot be carried out. Nothing has changed. The client is told both the code and the
/// message.
class Refusal : public std::runtime_error {
 public:
  Refusal(const char* code, const std::string& message) : std::runtime_error(message), code_(code) {}

  [[nodiscard]] const char* code() const { return code_; }

 private:
  const char* code_;
};

}  // namespace passerby
