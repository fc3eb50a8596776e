#pragma once

#include <chrono>
#include <cstdint>
#include <exception>
#include <string>

namespace passerby::store {

/// An operator's command, kept under its idempotency key so that a repeat does nothing. One that was refused
/// is not kept.
struct Command {
  static constexpr std::chrono::days lifetime{30};

  std::string key;
  /// A digest of what was asked for.
  std::string request;
  /// For an order, the outcome's message unless one was given beforehand. Otherwise JSON.
  std::string answer;
  /// The id of the order that carries it out, or 0.
  std::uint64_t order = 0;
  /// False while that order is on its way.
  bool is_done = true;
};

/// Another command has the key, and nothing was stored.
struct KeyTaken : std::exception {};

}  // namespace passerby::store
