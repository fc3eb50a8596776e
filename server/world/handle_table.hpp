#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/ids.hpp"
#include "world/object_head.hpp"

namespace passerby::world {

/// Turns ids into objects. An id's low bits are its slot, and the bits above are the slot's generation.
///
/// Ids are handed out in rising order, passing over slots in use. So an id also tells an object's age,
/// is short on the wire, and stays valid when the table doubles.
class HandleTable {
 public:
  /// Gives the object its id.
  void insert(ObjectHead& object);
  void erase(const ObjectHead& object);

  /// What decides the next ids.
  struct Course {
    std::size_t slots = 0;
    std::uint64_t last_id = 0;
  };
  [[nodiscard]] Course course() const { return {slots_.size(), last_id_}; }
  /// For an empty table, and objects that have their ids.
  void reinstate(Course course, const std::vector<ObjectHead*>& objects);

  /// Null if the id is stale.
  [[nodiscard]] ObjectHead* find(ObjectId id) const {
    ObjectHead* object = slots_[slot_of(raw(id))];
    return object != nullptr && object->id == id ? object : nullptr;
  }

  /// Clients know the low half of an id.
  static constexpr std::uint32_t short_id(ObjectId id) { return static_cast<std::uint32_t>(id); }

  [[nodiscard]] ObjectHead* find_short(std::uint32_t id) const {
    ObjectHead* object = slots_[slot_of(id)];
    return object != nullptr && short_id(object->id) == id ? object : nullptr;
  }

 private:
  [[nodiscard]] std::size_t slot_of(std::uint64_t id) const { return id & (slots_.size() - 1); }

  /// A power of two in size, and at most half full.
  std::vector<ObjectHead*> slots_ = std::vector<ObjectHead*>(64);
  std::size_t size_ = 0;
  std::uint64_t last_id_ = 0;
};

}  // namespace passerby::world
