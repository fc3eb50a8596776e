#pragma once

#include "script/instruction_set.hpp"
#include "sim/core/hooks.hpp"
#include "sim/core/realm/realm_hooks.hpp"
#include "sim/core/systems.hpp"

namespace passerby::sim {

/// What the features add up to: the systems that each zone and the realm are built with, and the language of
/// scripts. It is made once, and then never changes.
///
/// When a system has been built, its `plug_into(hooks)` is called, if it has one. There it subscribes to
/// events, and adds its commands and components.
class Blueprint {
 public:
  /// The built-ins that are added to the answer are bound to this system, until the next call.
  template <class System>
  script::InstructionSet& add_zone_system() {
    language_.bind_to(static_cast<script::Receiver>(of_zones_.size()));
    of_zones_.push_back(build_one<System, Hooks>);
    return language_;
  }

  template <class System>
  void add_realm_system() {
    of_realm_.push_back(build_one<System, RealmHooks>);
  }

  void build(Systems& systems, Hooks& hooks) const {
    for (const auto step : of_zones_) step(systems, hooks);
  }
  void build(Systems& systems, RealmHooks& hooks) const {
    for (const auto step : of_realm_) step(systems, hooks);
  }

  [[nodiscard]] script::InstructionSet& language() { return language_; }
  [[nodiscard]] const script::InstructionSet& language() const { return language_; }

 private:
  template <class System, class ItsHooks>
  static void build_one(Systems& systems, ItsHooks& hooks) {
    [[maybe_unused]] auto& system = systems.build<System>();
    if constexpr (requires { &System::plug_into; }) system.plug_into(hooks);
  }

  script::InstructionSet language_;
  std::vector<void (*)(Systems&, Hooks&)> of_zones_;
  std::vector<void (*)(Systems&, RealmHooks&)> of_realm_;
};

}  // namespace passerby::sim
