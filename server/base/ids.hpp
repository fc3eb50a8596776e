#pragma once

#include <cstdint>
#include <type_traits>

namespace passerby {

/// Stored ids. They are never reused.
enum class AccountId : std::uint64_t {};
enum class CharacterId : std::uint64_t {};
/// One login with a password or a ticket. A later one has a higher id, at whichever node.
enum class SessionId : std::uint64_t {};

/// One client's socket, for as long as it is open.
enum class ConnectionId : std::uint64_t {};
/// One run of a server. The ids of its connections and its orders begin with it.
enum class NodeId : std::uint64_t {};

/// Counts an owner's commits from 1, in each epoch.
enum class CommitNumber : std::uint64_t {};

/// A generational handle to an object of one zone: see `world::HandleTable`.
enum class ObjectId : std::uint64_t { none };

/// A script's place in the game's list of programs.
enum class ProgramId : std::uint32_t { none = UINT32_MAX };

template <class Id>
  requires std::is_enum_v<Id>
constexpr std::underlying_type_t<Id> raw(Id id) {
  return static_cast<std::underlying_type_t<Id>>(id);
}

}  // namespace passerby
