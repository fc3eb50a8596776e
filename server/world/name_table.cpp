#include "world/name_table.hpp"

#include <algorithm>
#include <bit>
#include <boost/endian/conversion.hpp>
#include <cstring>

namespace passerby::world {
namespace {

void link_after(ObjectHead& older, ObjectHead& object) {
  object.older = &older;
  object.younger = older.younger;
  object.older->younger = &object;
  object.younger->older = &object;
}

std::uint8_t tag_of(std::uint32_t hash) {
  return static_cast<std::uint8_t>(hash >> 24);
}

}  // namespace

/// Little of this waits for the slot to arrive from memory, so the processor can go on to the next lookup.
inline bool NameTable::Slot::is_plainly_named(std::string_view other) const {
  constexpr std::size_t word = 8;
  if (other.size() < word || other.size() > 2 * word) return false;
  const auto agree_at = [&](std::size_t offset) {
    return std::memcmp(&characters[offset], &other[offset], word) == 0;
  };
  return size == other.size() && agree_at(0) && agree_at(other.size() - word);
}

bool NameTable::reserve(std::size_t objects) {
  if (objects * 2 <= slots_.size()) return true;
  constexpr std::size_t least_slots = 64;
  const std::size_t count = std::max(least_slots, std::bit_ceil(objects * 2));
  auto larger = memory::Array<Slot>::make_zeroed(arena_, count + count / sizeof(Slot) + 1);
  if (!larger) return false;
  std::swap(storage_, *larger);
  tags_ = reinterpret_cast<std::uint8_t*>(storage_.begin() + count);
  for (const Slot& slot : std::exchange(slots_, {storage_.begin(), count})) {
    if (slot.oldest != nullptr) set(probe(slot.name(), slot.hash), slot);
  }
  return true;
}

std::size_t NameTable::insert(ObjectHead& object, ObjectHead* older) {
  const std::string_view name = object.name.view();
  const std::uint32_t hash = object.name.hash(hash_);
  const std::size_t index = probe(name, hash);
  Slot& slot = slots_[index];
  if (slot.oldest == nullptr) {
    set(index, {&object, hash, static_cast<std::uint8_t>(std::min<std::size_t>(name.size(), UINT8_MAX))});
    name.copy(slot.characters.data(), slot.characters.size());
    object.older = object.younger = &object;
    return 0;
  }
  if (older == nullptr) older = slot.oldest->older;
  std::size_t passed = 0;
  if (object.id < slot.oldest->id) {
    slot.oldest = &object;
  } else {
    for (; older->id > object.id; ++passed) older = older->older;
  }
  link_after(*older, object);
  return passed;
}

ObjectHead* NameTable::erase(ObjectHead& object) {
  const std::size_t index = probe(object.name.view(), object.name.hash(hash_));
  if (object.younger == &object) {
    close_gap(index);
    return nullptr;
  }
  if (slots_[index].oldest == &object) slots_[index].oldest = object.younger;
  object.older->younger = object.younger;
  object.younger->older = object.older;
  return object.older;
}

double NameTable::mean_probes() const {
  std::size_t names = 0;
  std::size_t probes = 0;
  for (std::size_t index = 0; index < slots_.size(); ++index) {
    if (slots_[index].oldest == nullptr) continue;
    ++names;
    probes += 1 + wrap(index - slots_[index].hash);
  }
  return names == 0 ? 0 : static_cast<double>(probes) / static_cast<double>(names);
}

std::size_t NameTable::probe(std::string_view name, std::uint32_t hash) const {
  for (std::size_t index = wrap(hash);; index = wrap(index + 1)) {
    const Slot& slot = slots_[index];
    if (slot.oldest == nullptr || (slot.hash == hash && slot.name() == name)) return index;
  }
}

/// The first of the eight slots from the hash's own that has its tag. It takes no branch, which would often
/// be mispredicted and keep the next lookup waiting for this one.
inline std::size_t NameTable::guess(std::uint32_t hash) const {
  constexpr std::uint64_t ones = 0x0101010101010101;
  const std::uint64_t differences =
      boost::endian::load_little_u64(&tags_[wrap(hash)]) ^ (ones * tag_of(hash));
  const std::uint64_t zero_bytes = (differences - ones) & ~differences & (ones << 7);
  return wrap(hash + std::countr_zero(zero_bytes | (std::uint64_t{1} << 63)) / 8);
}

ObjectHead* NameTable::find(std::string_view name, std::uint32_t hash) const {
  if (slots_.size() == 0) return nullptr;
  const Slot& likely = slots_[guess(hash)];
  return likely.is_plainly_named(name) ? likely.oldest : find_by_probing(name, hash);
}

/// Out of line, so that the usual lookup saves no registers.
[[gnu::noinline]] ObjectHead* NameTable::find_by_probing(std::string_view name, std::uint32_t hash) const {
  return slots_[probe(name, hash)].oldest;
}

void NameTable::set(std::size_t index, const Slot& slot) {
  slots_[index] = slot;
  tags_[index] = tag_of(slot.hash);
}

/// Moves later slots back instead of leaving a tombstone, so churn never lengthens a lookup.
void NameTable::close_gap(std::size_t gap) {
  for (std::size_t index = wrap(gap + 1); slots_[index].oldest != nullptr; index = wrap(index + 1)) {
    const bool probed_past_gap = wrap(index - slots_[index].hash) >= wrap(index - gap);
    if (probed_past_gap) {
      set(gap, slots_[index]);
      gap = index;
    }
  }
  set(gap, {});
}

}  // namespace passerby::world
