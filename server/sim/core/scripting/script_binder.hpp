#pragma once

#include <optional>
#include <vector>

#include "sim/core/checkpoint/archive.hpp"
#include "sim/core/event.hpp"
#include "sim/core/scripting/scheduler.hpp"

namespace passerby::sim {

/// Gives characters their scripts: when they appear, and again when a reload changes them.
class ScriptBinder {
 public:
  enum class Restart : bool { if_changed, always };

  ScriptBinder(ZoneContext& zone, Scheduler& scheduler)
      : zone_(zone), scheduler_(scheduler), images_(zone.content().programs.size()) {}

  /// Wakes a new character's handler for its first event, and its main fiber. False on a refusal.
  [[nodiscard]] bool attach(Character& character, const Behaviour& behaviour,
                            std::string_view first_event = "spawn");

  /// Where a guest script, such as an item's, handles an event, if it does. For `use`, its main fiber will
  /// do.
  [[nodiscard]] std::optional<script::Address> guest_entry(std::string_view guest,
                                                           std::string_view event) const;
  /// A sleeping task for that, with the host as its `self`. Null if there is none, or on a refusal.
  [[nodiscard]] Task* create_guest(Character& host, std::string_view guest, const Cue& cue);

  /// Gives the NPC's script the parameters of its personality, as part of a run. False on a refusal.
  [[nodiscard]] bool apply_personality(Npc& npc, script::Journal& journal);

  /// After the zone's content was replaced, and before any `reattach`.
  void on_reload();

  /// If the script or its parameters are not what the character has, its main fiber starts again. Its other
  /// fibers finish as they began, and its `self.` variables stay. Returns whether anything changed.
  bool reattach(Character& character, const Behaviour& behaviour, Restart restart = Restart::if_changed);

  /// A `reattach` has changed it. What the old script had set going should end.
  Event<Character&> script_changed;

  void checkpoint(Archive& archive) { archive(images_); }

 private:
  struct Part {
    script::ImageRef image;
    memory::Array<script::Value> variables;
  };

  /// Nothing, with the refusal noted, if there is no memory for it. No script gives an empty one.
  std::optional<Part> part_for(const Behaviour& behaviour, const Personality* personality = nullptr);
  bool make_guest(Task& task, const memory::Array<script::Value>& self_variables);
  bool start(Character& character, std::string_view first_event);

  ZoneContext& zone_;
  Scheduler& scheduler_;
  /// By `ProgramId`, each loaded when it is first needed.
  std::vector<script::ImageRef> images_;
};

}  // namespace passerby::sim
