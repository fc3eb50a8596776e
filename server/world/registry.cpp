#include "world/registry.hpp"

#include <algorithm>
#include <stdexcept>

namespace passerby::world {

Registry::Registry(memory::Arena& arena, Seed hash_seed, std::size_t players)
    : hash_(hash_seed), things_{{arena, hash_}}, players_{{arena, hash_}} {
  if (!players_.names.reserve(players))
    throw std::length_error("the players do not fit in the zone's memory");
}

bool Registry::add(ObjectHead& object, Vec position) {
  Index& index = index_of(object);
  if (!index.names.reserve(index.objects + 1)) return false;
  ++index.objects;
  handles_.insert(object);
  columns_.append(object, position);
  index.names.insert(object);
  return true;
}

bool Registry::reinstate(HandleTable::Course course) {
  handles_.reinstate(course, columns_.object);
  std::vector<ObjectHead*> by_age = columns_.object;
  std::ranges::sort(by_age, {}, &ObjectHead::id);
  for (ObjectHead* object : by_age) {
    Index& index = index_of(*object);
    if (!index.names.reserve(++index.objects)) return false;
    if (!object->retired) index.names.insert(*object);
  }
  return true;
}

void Registry::retire(ObjectHead& object) {
  object.retired = columns_.marks[object.row].retired = true;
  object.older = index_of(object).names.erase(object);
  retirements_.push_back(object.id);
}

void Registry::restore(ObjectHead& object) {
  object.retired = columns_.marks[object.row].retired = false;
  index_of(object).names.insert(object, object.older);
}

Registry::Renaming Registry::rename(ObjectHead& object, memory::Text name, ObjectHead* older) {
  NameTable& names = index_of(object).names;
  ObjectHead* old_neighbour = names.erase(object);
  std::swap(object.name, name);
  columns_.marks[object.row].restyled = true;
  return {std::move(name), old_neighbour, names.insert(object, older)};
}

}  // namespace passerby::world
