#include "memory/text.hpp"

#include <algorithm>

#include "memory/arena.hpp"

namespace passerby::memory {

std::optional<Text> Text::make(Arena& arena, PhraseView phrase) {
  if (phrase.text.empty()) return Text();
  return make_in(arena.allocate(sizeof(Shared) + phrase.text.size() + phrase.gloss.size()), phrase);
}

std::optional<Text> Text::make_in(void* segment, PhraseView phrase) {
  if (segment == nullptr) return std::nullopt;
  Text text;
  text.shared_ = new (segment) Shared{.owners = 1,
                                      .size = static_cast<std::uint32_t>(phrase.text.size()),
                                      .gloss_size = static_cast<std::uint32_t>(phrase.gloss.size())};
  std::ranges::copy(phrase.gloss,
                    std::ranges::copy(phrase.text, reinterpret_cast<char*>(text.shared_ + 1)).out);
  return text;
}

void Text::release() {
  Arena::of(shared_).release(shared_);
}

TextSlab::TextSlab(Arena& arena, std::size_t longest_bytes, std::size_t count)
    : arena_(arena),
      longest_bytes_(longest_bytes),
      bin_(arena.open_bin(sizeof(Text::Shared) + longest_bytes, count, "names")) {}

std::optional<Text> TextSlab::make(std::string_view characters) {
  if (characters.size() > longest_bytes_) return Text::make(arena_, characters);
  return Text::make_in(arena_.allocate(bin_), {characters, {}});
}

}  // namespace passerby::memory
