#pragma once

#include <cstddef>
#include <vector>

#include "base/pinned.hpp"
#include "world/columns.hpp"
#include "world/handle_table.hpp"
#include "world/name_table.hpp"

namespace passerby::world {

/// Keeps a zone's handles, names and hot columns in step. It owns no object.
class Registry : Pinned {
 public:
  /// Room for the names of `players` is taken at once. Throws `std::length_error` if there is none.
  Registry(memory::Arena& arena, Seed hash_seed, std::size_t players);

  /// Gives the object its id and row. False, with nothing changed, if the name table cannot grow.
  [[nodiscard]] bool add(ObjectHead& object, Vec position);

  /// Makes the object stale at once, and lists it for `remove_retired`.
  void retire(ObjectHead& object);
  /// Takes back a `retire`. All changes made since must have been taken back first.
  void restore(ObjectHead& object);

  struct Renaming {
    memory::Text old_name;
    ObjectHead* old_neighbour;
    /// As `NameTable::insert` counts them.
    std::size_t namesakes_passed;
  };

  /// To take a renaming back, pass its old name and neighbour.
  Renaming rename(ObjectHead& object, memory::Text name, ObjectHead* older = nullptr);

  /// May visit an object more than once.
  template <class Visitor>
  void for_each_retired(const Visitor& visit) const {
    for (const ObjectId id : retirements_) {
      if (ObjectHead* object = handles_.find(id); object->retired) visit(*object);
    }
  }

  /// Forgets each retired object that `may_go`, and then hands it to `destroy`.
  template <class Condition, class Destroy>
  void remove_retired(const Condition& may_go, const Destroy& destroy) {
    std::erase_if(retirements_, [&](ObjectId id) {
      ObjectHead* object = handles_.find(id);
      if (object == nullptr || !object->retired) return true;
      if (!may_go(*object)) return false;
      handles_.erase(*object);
      columns_.remove(object->row);
      --index_of(*object).objects;
      destroy(*object);
      return true;
    });
  }

  /// Null if the id is stale.
  [[nodiscard]] ObjectHead* find(ObjectId id) const { return unless_retired(handles_.find(id)); }
  /// Also one that is retired, and not yet destroyed.
  [[nodiscard]] ObjectHead* find_remains(ObjectId id) const { return handles_.find(id); }
  [[nodiscard]] ObjectHead* find_short(std::uint32_t id) const {
    return unless_retired(handles_.find_short(id));
  }

  /// NPCs and items. Players are apart, so that none can pose as an NPC.
  [[nodiscard]] const NameTable& names() const { return things_.names; }
  [[nodiscard]] const NameTable& player_names() const { return players_.names; }

  [[nodiscard]] Columns& columns() { return columns_; }
  [[nodiscard]] const Columns& columns() const { return columns_; }

 protected:
  [[nodiscard]] HandleTable::Course course() const { return handles_.course(); }
  [[nodiscard]] const std::vector<ObjectId>& retirements() const { return retirements_; }
  /// For objects that were put into the columns with their ids and names. False if the name table cannot
  /// grow.
  [[nodiscard]] bool reinstate(HandleTable::Course course);

 private:
  struct Index {
    NameTable names;
    std::size_t objects = 0;
  };

  static ObjectHead* unless_retired(ObjectHead* object) {
    return object != nullptr && !object->retired ? object : nullptr;
  }

  Index& index_of(const ObjectHead& object) { return object.kind == Kind::player ? players_ : things_; }

  PearsonHash hash_;
  Index things_;
  Index players_;
  HandleTable handles_;
  Columns columns_;
  std::vector<ObjectId> retirements_;
};

}  // namespace passerby::world
