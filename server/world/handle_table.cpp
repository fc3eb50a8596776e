#include "world/handle_table.hpp"

#include <utility>

namespace passerby::world {

void HandleTable::insert(ObjectHead& object) {
  if (++size_ * 2 > slots_.size()) {
    for (ObjectHead* other : std::exchange(slots_, std::vector<ObjectHead*>(slots_.size() * 2))) {
      if (other != nullptr) slots_[slot_of(raw(other->id))] = other;
    }
  }
  ++last_id_;
  while (slots_[slot_of(last_id_)] != nullptr) ++last_id_;
  object.id = ObjectId{last_id_};
  slots_[slot_of(last_id_)] = &object;
}

void HandleTable::reinstate(Course course, const std::vector<ObjectHead*>& objects) {
  slots_.assign(course.slots, nullptr);
  last_id_ = course.last_id;
  size_ = objects.size();
  for (ObjectHead* object : objects) slots_.at(slot_of(raw(object->id))) = object;
}

void HandleTable::erase(const ObjectHead& object) {
  slots_[slot_of(raw(object.id))] = nullptr;
  --size_;
}

}  // namespace passerby::world
