#pragma once

#include <map>
#include <string>

#include "protocol/panels.hpp"
#include "script/value.hpp"

namespace passerby::sim {

/// What the server remembers of a widget that can be operated.
struct Control {
  /// As it was shown, without any widgets in it.
  wire::Widget widget;
  /// What the script gave a button. It never leaves the server, so no client can forge one.
  script::Value value;
};

/// By their numbers.
using Controls = std::map<std::uint32_t, Control>;

/// A panel that a player has on their screen.
struct OpenPanel {
  wire::Panel shown;
  Controls controls;
  /// Whose script gets its events, and if that is a guest script, its key.
  ObjectId owner = ObjectId::none;
  std::string guest;
  /// An NPC within reach has opened it, so it closes when the player walks away.
  bool is_tethered = false;
  /// The script's own, which comes back with each event.
  script::Value memo;
};

}  // namespace passerby::sim
