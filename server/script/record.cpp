#include "script/record.hpp"

#include <algorithm>
#include <ranges>

#include "base/spelling.hpp"
#include "base/unicode.hpp"
#include "script/fault.hpp"
#include "script/value.hpp"
#include "script/vm/host.hpp"

namespace passerby::script {
namespace {

void require_record(const Value& holder, const Value& key) {
  if (holder.type() != Type::record)
    throw Fault("{} has no field '{}'", describe(holder.type()), key.text().view());
}

}  // namespace

const Value& Record::key_at(std::size_t index) const {
  return pairs.elements()[2 * index];
}

const Value& Record::value_at(std::size_t index) const {
  return pairs.elements()[2 * index + 1];
}

std::size_t Record::place_of(std::string_view key) const {
  std::size_t low = 0;
  for (std::size_t high = size(); low < high;) {
    const std::size_t middle = (low + high) / 2;
    if (key_at(middle).text().view() < key) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

const Value* Record::find(std::string_view key) const {
  const std::size_t place = place_of(key);
  return place < size() && key_at(place).text().view() == key ? &value_at(place) : nullptr;
}

const Value& Record::at(std::string_view key) const {
  constexpr std::size_t most_compared = 32;
  if (const Value* value = find(key)) return *value;
  Guess guess(key);
  for (std::size_t index = 0; index < std::min(size(), most_compared); ++index)
    guess.consider(key_at(index).text().view());
  throw Fault("the record has no field '{}'{}", unicode::printable(key), guess.hint());
}

void Record::put(Host& host, Value key, Value value) {
  const std::size_t place = place_of(key.text().view());
  if (place < size() && key_at(place) == key)
    return host.prepare(pairs, 0).replace(2 * place + 1, std::move(value));
  host.charge_for_shifting(4 * (size() - place));
  host.prepare(pairs, 2).insert(2 * place, std::move(key));
  pairs.insert(2 * place + 1, std::move(value));
}

bool Record::remove(Host& host, std::string_view key) {
  if (find(key) == nullptr) return false;
  const std::size_t place = place_of(key);
  host.charge_for_shifting(4 * (size() - place));
  host.prepare(pairs, 0).remove(2 * place + 1);
  pairs.remove(2 * place);
  return true;
}

const Value& follow(const Value& root, std::span<const Value> path) {
  const Value* reached = &root;
  for (const Value& key : path) {
    require_record(*reached, key);
    reached = &reached->record().at(key.text().view());
  }
  return *reached;
}

void put_at(Host& host, Value& root, std::span<const Value> path, Value value) {
  const Value& key = path.front();
  require_record(root, key);
  Record& record = root.record();
  if (path.size() > 1) {
    // Taken out meanwhile, so that it is not shared, and need not be copied.
    Value inner = record.at(key.text().view());
    record.put(host, key, Value());
    put_at(host, inner, path.subspan(1), std::move(value));
    value = std::move(inner);
  }
  record.put(host, key, std::move(value));
}

}  // namespace passerby::script
