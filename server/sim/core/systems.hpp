#pragma once

#include <map>
#include <memory>
#include <typeindex>
#include <vector>

#include "base/ensure.hpp"
#include "base/pinned.hpp"
#include "script/instruction_set.hpp"
#include "sim/core/checkpoint/archive.hpp"
#include "sim/core/state.hpp"

namespace passerby::sim {

/// The **systems** of a zone or of the realm: the objects that its features consist of.
///
/// A system names all that it uses, as its constructor's parameters or as a plain struct's references, and is
/// given exactly those. It never sees this class. It can be given only what was there before it, and is
/// destroyed before that.
class Systems : Pinned {
 public:
  Systems() = default;
  ~Systems() {
    while (!built_.empty()) built_.pop_back();
  }

  /// Parts of the core, which outlive this.
  template <class... Parts>
  void offer(Parts&... parts) {
    (by_type_.emplace(typeid(Parts), &parts), ...);
  }

  template <class System>
  System& build() {
    const std::shared_ptr<System> system(construct<System>());
    Built& built = built_.emplace_back(Built{system, &typeid(System)});
    if constexpr (requires { system->state(); })
      built.hash = [](const void* self, StateHash& hash) {
        hash_state(hash, *static_cast<const System*>(self));
      };
    if constexpr (requires { system->state(); } || requires { &System::checkpoint; })
      built.checkpoint = [](const void* self, Archive& archive) {
        archive(*static_cast<const System*>(self));
      };
    offer(*system);
    return *system;
  }

  /// For those who look on from outside.
  template <class Part>
  [[nodiscard]] Part& get() const {
    const auto found = by_type_.find(typeid(Part));
    ensure(found != by_type_.end(), "a system is built after those that it uses");
    return *static_cast<Part*>(found->second);
  }

  /// The one that a built-in is bound to.
  template <class System>
  [[nodiscard]] System& at(script::Receiver receiver) const {
    const Built& built = built_[raw(receiver)];
    ensure(*built.type == typeid(System), "a built-in is added with its own system");
    return *static_cast<System*>(built.object.get());
  }

  void add_to(StateHash& hash) const {
    for (const Built& built : built_) {
      if (built.hash != nullptr) built.hash(built.object.get(), hash);
    }
  }

  void checkpoint(Archive& archive) const {
    for (const Built& built : built_) {
      if (built.checkpoint != nullptr) built.checkpoint(built.object.get(), archive);
    }
  }

 private:
  struct Built {
    std::shared_ptr<void> object;
    const std::type_info* type;
    void (*hash)(const void*, StateHash&) = nullptr;
    void (*checkpoint)(const void*, Archive&) = nullptr;
  };

  /// Stands for whichever part a parameter asks for, but for the system itself, which would be a copy.
  template <class System>
  struct AnyPart {
    const Systems& systems;

    template <class Part>
      requires(!std::same_as<const Part, const System>)
    operator Part&() const {  // NOLINT(google-explicit-constructor): being implicit is its job.
      return systems.get<std::remove_const_t<Part>>();
    }
  };

  /// With the fewest arguments that will do.
  template <class System, class... Arguments>
  System* construct(Arguments... arguments) const {
    static_assert(sizeof...(Arguments) < 16, "a system takes only references, and not so many");
    if constexpr (requires { System{arguments...}; }) {
      return new System{arguments...};
    } else {
      return construct<System>(arguments..., AnyPart<System>{*this});
    }
  }

  std::map<std::type_index, void*> by_type_;
  std::vector<Built> built_;
};

}  // namespace passerby::sim
