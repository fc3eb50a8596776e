#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <string>

namespace passerby::store {

/// In rising order. The numbers are stored.
enum class Role : std::uint8_t { player, moderator, gm, admin };

inline constexpr std::array role_names{"player", "moderator", "gm", "admin"};

/// What operators have decided about an account.
struct Clearance {
  static constexpr std::chrono::sys_seconds for_ever = std::chrono::sys_seconds::max();

  Role role = Role::player;
  std::chrono::sys_seconds banned_until;
  /// The player is told.
  std::string ban_reason;
  std::chrono::sys_seconds muted_until;

  bool operator==(const Clearance&) const = default;
};

}  // namespace passerby::store
