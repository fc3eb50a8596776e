#pragma once

#include "script/literal.hpp"
#include "sim/core/players/command_table.hpp"
#include "sim/definitions/content.hpp"
#include "sim/features/panels/open_panel.hpp"

namespace passerby::sim {

/// What each field and slot of the panel holds, by its id, when a `PanelEvent` comes. Throws `Refusal` for
/// anything that the panel did not allow.
script::Literal::Fields entries_of(const OpenPanel& panel, const Command& command, const Content& content);

inline Refusal stale_panel() {
  return {"stale_panel", phrase("That window has changed. Look at it again.")};
}

}  // namespace passerby::sim
