#include "sim/features/items/container.hpp"

#include <algorithm>

namespace passerby::sim::container {
namespace {

using records::Stack;

bool merges(const Stack& stack, std::string_view item) {
  return stack.item() == item && stack.id() == 0;
}

std::uint32_t space_in(const Stack& stack, std::uint32_t most) {
  return most - std::min(most, stack.count());
}

}  // namespace

std::int64_t count(const records::Container& container, std::string_view item) {
  std::int64_t total = 0;
  for (const Stack& stack : container.stacks()) total += stack.item() == item ? stack.count() : 0;
  return total;
}

std::int64_t room(const records::Container& container, std::uint32_t slots,
                  const world::ItemDefinition& item) {
  std::int64_t total = std::int64_t{slots} * item.stack;
  for (const Stack& stack : container.stacks()) {
    if (stack.slot() < slots) total -= item.stack;
    if (merges(stack, item.key)) total += space_in(stack, item.stack);
  }
  return total;
}

std::optional<Stacks> take(records::Container& container, std::string_view item, std::int64_t wanted,
                           std::optional<std::uint32_t> slot) {
  auto& stacks = *container.mutable_stacks();
  std::vector<Stack*> sources;
  std::int64_t available = 0;
  for (Stack& stack : stacks) {
    if (stack.item() != item || (slot && stack.id() != 0 && stack.slot() != *slot)) continue;
    sources.push_back(&stack);
    available += stack.count();
  }
  if (available < wanted) return std::nullopt;

  std::ranges::sort(sources, {},
                    [](const Stack* stack) { return std::pair(stack->count(), ~stack->slot()); });
  Stacks taken;
  for (auto source = sources.begin(); wanted > 0; ++source) {
    Stack& stack = **source;
    const auto part = static_cast<std::uint32_t>(std::min<std::int64_t>(wanted, stack.count()));
    taken.emplace_back(stack).set_count(part);
    stack.set_count(stack.count() - part);
    wanted -= part;
  }
  stacks.erase(
      std::remove_if(stacks.begin(), stacks.end(), [](const Stack& stack) { return stack.count() == 0; }),
      stacks.end());
  return taken;
}

bool put(records::Container& container, std::uint32_t slots, Stack stack, std::uint32_t most_in_stack) {
  auto& stacks = *container.mutable_stacks();
  std::uint32_t left = stack.count();
  for (Stack& other : stacks) {
    if (stack.id() != 0 || !merges(other, stack.item())) continue;
    const std::uint32_t part = std::min(left, space_in(other, most_in_stack));
    other.set_count(other.count() + part);
    left -= part;
  }
  stack.clear_worn();
  // The stacks are in order of slot, so up to the first gap each one's index is its slot.
  for (int slot = 0; left > 0 && static_cast<std::uint32_t>(slot) < slots; ++slot) {
    if (slot < stacks.size() && stacks[slot].slot() == static_cast<std::uint32_t>(slot)) continue;
    stack.set_slot(slot);
    stack.set_count(std::min(left, most_in_stack));
    left -= stack.count();
    *stacks.Add() = stack;
    std::rotate(stacks.pointer_begin() + slot, stacks.pointer_end() - 1, stacks.pointer_end());
  }
  return left == 0;
}

}  // namespace passerby::sim::container
