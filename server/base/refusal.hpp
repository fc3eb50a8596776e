#pragma once

#include <stdexcept>
#include <string>

#include <utility>
#include "base/phrase.hpp"

namespace passerby {

/// Why a command cannot be carried out. Nothing has changed. The client is told both the code and the reason.
/// One that a player can meet is a `phrase`. One that only a faulty program can is plain text.
class Refusal : public std::runtime_error {
 public:
  Refusal(std::string code, Phrase reason)
      : std::runtime_error(reason.text), code_(std::move(code)), reason_(std::move(reason)) {}

  [[nodiscard]] const char* code() const { return code_.c_str(); }
  [[nodiscard]] const Phrase& reason() const { return reason_; }

  /// Something that the server needs for it has run out, for now.
  static Refusal busy() { return {"busy", phrase("Too much is going on here. Try again.")}; }

 private:
  std::string code_;
  Phrase reason_;
};

}  // namespace passerby
