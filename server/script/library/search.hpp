#pragma once

#include <cstring>
#include <string_view>

namespace passerby::script {

/// Like `text.find(part)`, but in linear time even for strings that are chosen to be slow.
inline std::size_t search(std::string_view text, std::string_view part) {
  if (part.empty()) return 0;
  const void* found = text.empty() ? nullptr : memmem(text.data(), text.size(), part.data(), part.size());
  return found == nullptr ? std::string_view::npos
                          : static_cast<std::size_t>(static_cast<const char*>(found) - text.data());
}

}  // namespace passerby::script
