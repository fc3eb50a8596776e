#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace passerby::script {

/// A byte of one of a program's files.
struct Site {
  std::uint32_t file = 0;
  std::uint32_t offset = 0;

  auto operator<=>(const Site&) const = default;
};

/// A place where a script declares or uses one of its own names. Only editors ask for these.
struct Occurrence {
  enum class Kind : std::uint8_t {
    label,
    routine,
    constant,
    variable,
    own_variable,
    parameter,
    saved_variable
  };

  Kind kind;
  Site site;
  /// As it is written there. Of `foe.hp`, it is `foe`.
  std::string spelling;
  Site declaration;
  /// For a name that belongs to a routine: the offset in its file at which it stops being known.
  std::optional<std::uint32_t> known_until;
};

}  // namespace passerby::script
