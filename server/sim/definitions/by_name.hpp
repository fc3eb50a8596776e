#pragma once

#include <map>
#include <string>
#include <string_view>

namespace passerby::sim {

template <class Entry>
using ByName = std::map<std::string, Entry, std::less<>>;

/// The entry, or null.
template <class Entry>
const Entry* find_in(const ByName<Entry>& entries, std::string_view name) {
  const auto found = entries.find(name);
  return found == entries.end() ? nullptr : &found->second;
}

}  // namespace passerby::sim
