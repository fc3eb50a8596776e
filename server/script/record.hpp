#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "script/list.hpp"

namespace passerby::script {

class Host;

/// Values by name, in the order of the names' bytes. It is a list of a name, its value, the next name and so
/// on, so it is shared, copied and limited as lists are.
struct Record {
  [[nodiscard]] std::size_t size() const { return pairs.size() / 2; }
  [[nodiscard]] const Value& key_at(std::size_t index) const;
  [[nodiscard]] const Value& value_at(std::size_t index) const;
  /// Null if it has none.
  [[nodiscard]] const Value* find(std::string_view key) const;
  /// To lack it is a fault.
  [[nodiscard]] const Value& at(std::string_view key) const;

  /// Adds a field, or replaces it.
  void put(Host& host, Value key, Value value);
  /// False if it has none.
  bool remove(Host& host, std::string_view key);

  List pairs;

 private:
  /// Where the key is, or would be.
  [[nodiscard]] std::size_t place_of(std::string_view key) const;
};

/// A path is a list of keys, which leads into records within records. All but the last must be there.
const Value& follow(const Value& root, std::span<const Value> path);
void put_at(Host& host, Value& root, std::span<const Value> path, Value value);

}  // namespace passerby::script
