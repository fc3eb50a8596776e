#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "memory/array.hpp"
#include "world/object_head.hpp"
#include "world/pearson_hash.hpp"

namespace passerby::world {

/// Finds objects by name: open addressing with linear probing, in the zone's arena.
class NameTable {
 public:
  NameTable(memory::Arena& arena, const PearsonHash& hash) : arena_(arena), hash_(hash) {}

  /// Keeps the table at least twice the size of `objects`. False if the arena refuses. It never
  /// shrinks, so renaming and undoing always have room.
  [[nodiscard]] bool reserve(std::size_t objects);

  /// Returns how many namesakes it passed to find the object's place by age: none for a new object.
  std::size_t insert(ObjectHead& object, ObjectHead* older = nullptr);

  /// Returns the next older namesake. When undoing, `insert` takes that back, and need not search.
  ObjectHead* erase(ObjectHead& object);

  /// The oldest object with exactly this name, or null.
  [[nodiscard]] ObjectHead* find(std::string_view name) const { return find(name, hash_(name)); }
  [[nodiscard]] ObjectHead* find(const memory::Text& name) const {
    return find(name.view(), name.hash(hash_));
  }

  /// The next oldest object with the same name, or null.
  [[nodiscard]] static ObjectHead* next_namesake(const ObjectHead& object) {
    return object.younger->id > object.id ? object.younger : nullptr;
  }

  /// How many slots a lookup of a present name reads, on average.
  [[nodiscard]] double mean_probes() const;

 private:
  /// Half a cache line. A short name is compared without leaving it.
  struct Slot {
    ObjectHead* oldest = nullptr;
    std::uint32_t hash = 0;
    /// More than fits in `characters` means that the name is to be read from the object.
    std::uint8_t size = 0;
    std::array<char, 19> characters{};

    [[nodiscard]] std::string_view name() const {
      return size <= characters.size() ? std::string_view(characters.data(), size) : oldest->name.view();
    }
    /// For a name of one to two words' length. False for any other.
    [[nodiscard]] bool is_plainly_named(std::string_view other) const;
  };

  [[nodiscard]] std::size_t wrap(std::size_t index) const { return index & (slots_.size() - 1); }
  /// The slot that holds the name, or else the empty one where it belongs.
  [[nodiscard]] std::size_t probe(std::string_view name, std::uint32_t hash) const;
  [[nodiscard]] ObjectHead* find(std::string_view name, std::uint32_t hash) const;
  [[nodiscard]] ObjectHead* find_by_probing(std::string_view name, std::uint32_t hash) const;
  [[nodiscard]] std::size_t guess(std::uint32_t hash) const;
  void set(std::size_t index, const Slot& slot);
  void close_gap(std::size_t gap);

  memory::Arena& arena_;
  const PearsonHash& hash_;
  /// The slots and then the tags, so that a small table takes no page for each.
  memory::Array<Slot> storage_;
  std::span<Slot> slots_;
  /// A byte of each slot's hash, and a word of padding. They stay in the cache when the slots do not.
  std::uint8_t* tags_ = nullptr;
};

}  // namespace passerby::world
