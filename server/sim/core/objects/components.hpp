#pragma once

#include "sim/core/checkpoint/archive.hpp"
#include "sim/core/objects/objects.hpp"
#include "sim/core/state.hpp"

namespace passerby::sim {

/// A feature's own `State` for each object of a kind. It lies in the object's segment, right behind the
/// core's fields, so it costs no allocation and no search. It is made and destroyed with the object, and if
/// it has a member `owner`, that points to the object.
template <class Object, class State>
class Component {
 public:
  [[nodiscard]] State& operator[](Object& object) const { return *in(object, offsets_[raw(object.kind)]); }
  [[nodiscard]] const State& operator[](const Object& object) const {
    return (*this)[const_cast<Object&>(object)];
  }

 private:
  friend class ObjectLayout;

  static State* in(world::ObjectHead& object, std::size_t offset) {
    return reinterpret_cast<State*>(reinterpret_cast<std::byte*>(&object) + offset);
  }

  /// By kind.
  std::array<std::size_t, 3> offsets_{};
};

/// Which components each kind of object has, and where. All are added before the first object is made.
class ObjectLayout {
 public:
  template <class Object, class State>
  void add(Component<Object, State>& component) {
    static_assert(alignof(State) <= alignof(Object));
    using Added = Component<Object, State>;
    for (const world::Kind kind : {world::Kind::player, world::Kind::npc, world::Kind::item}) {
      if (!is_a<Object>(kind)) continue;
      std::size_t& bytes = bytes_[raw(kind)];
      const std::size_t offset = component.offsets_[raw(kind)] =
          (bytes + alignof(State) - 1) / alignof(State) * alignof(State);
      bytes = offset + sizeof(State);
      slots_[raw(kind)].push_back(
          {offset,
           [](world::ObjectHead& object, std::size_t at) {
             [[maybe_unused]] auto* state = new (Added::in(object, at)) State();
             if constexpr (requires { state->owner; }) state->owner = static_cast<Object*>(&object);
           },
           [](world::ObjectHead& object, std::size_t at) { std::destroy_at(Added::in(object, at)); },
           [](world::ObjectHead& object, std::size_t at, StateHash& hash) {
             hash_state(hash, *Added::in(object, at));
           },
           [](world::ObjectHead& object, std::size_t at, Archive& archive) {
             const State* state = Added::in(object, at);
             // Such a one may be in its system's lists.
             if constexpr (requires { state->owner; }) archive.enrol(state);
             archive(*state);
           }});
    }
  }

  /// Of a whole object.
  [[nodiscard]] std::size_t bytes_of(world::Kind kind) const { return bytes_[raw(kind)]; }

  void construct(world::ObjectHead& object) const {
    for (const Slot& slot : slots_[raw(object.kind)]) slot.construct(object, slot.offset);
  }
  void destroy(world::ObjectHead& object) const {
    for (const Slot& slot : slots_[raw(object.kind)]) slot.destroy(object, slot.offset);
  }
  void hash(world::ObjectHead& object, StateHash& into) const {
    for (const Slot& slot : slots_[raw(object.kind)]) slot.hash(object, slot.offset, into);
  }

  void checkpoint(world::ObjectHead& object, Archive& archive) const {
    for (const Slot& slot : slots_[raw(object.kind)]) slot.checkpoint(object, slot.offset, archive);
  }

 private:
  struct Slot {
    std::size_t offset;
    void (*construct)(world::ObjectHead&, std::size_t);
    void (*destroy)(world::ObjectHead&, std::size_t);
    void (*hash)(world::ObjectHead&, std::size_t, StateHash&);
    void (*checkpoint)(world::ObjectHead&, std::size_t, Archive&);
  };

  /// Both by kind.
  std::array<std::size_t, 3> bytes_{sizeof(Player), sizeof(Npc), sizeof(GroundItem)};
  std::array<std::vector<Slot>, 3> slots_;
};

}  // namespace passerby::sim
