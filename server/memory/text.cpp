#include "memory/text.hpp"

#include <algorithm>

#include "memory/arena.hpp"

namespace passerby::memory {

std::optional<Text> Text::make(Arena& arena, std::string_view characters) {
  Text text;
  if (characters.empty()) return text;
  void* segment = arena.allocate(sizeof(Shared) + characters.size());
  if (segment == nullptr) return std::nullopt;
  text.shared_ = new (segment) Shared{.owners = 1, .size = static_cast<std::uint32_t>(characters.size())};
  std::ranges::copy(characters, reinterpret_cast<char*>(text.shared_ + 1));
  return text;
}

void Text::release() {
  Arena::of(shared_).release(shared_);
}

}  // namespace passerby::memory
