#pragma once

#include <stdexcept>
#include <string>
#include <utility>

namespace passerby {

/// Why a command cannot be carried out. Nothing has changed. The client is told both the code and the
/// message.
class Refusal : public std::runtime_error {
 public:
  Refusal(std::string code, const std::string& message)
      : std::runtime_error(message), code_(std::move(code)) {}

  [[nodiscard]] const char* code() const { return code_.c_str(); }

 private:
  std::string code_;
};

}  // namespace passerby
