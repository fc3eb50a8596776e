#include <algorithm>
#include <bit>
#include <optional>
#include <utility>
#include <vector>

#include "base/unicode.hpp"
#include "script/instruction_set.hpp"
#include "script/library/library.hpp"
#include "script/library/search.hpp"
#include "script/vm/arithmetic.hpp"
#include "script/vm/call.hpp"
#include "script/vm/host.hpp"

namespace passerby::script {
namespace {

using namespace parameter;

constexpr const char* out_of_range = "the list has no such index";
constexpr const char* no_such_field = "the record has no such field";

bool is_record(const Call& call, std::size_t index) {
  return call.value(index).type() == Type::record;
}

/// The operand after a record. A number stands for its digits.
Value key_for(Host& host, const Call& call, std::size_t record_index) {
  const Value& key = call.value(record_index + 1);
  if (key.type() != Type::text && key.type() != Type::integer)
    throw Fault("a field is named by a string or a number, and got {}", describe(key.type()));
  const std::size_t steps = 1 + std::bit_width(call.value(record_index).record().size());
  host.weigh(steps * (4 + key.bulk().text_bytes / 64));
  return Value(host.as_text(key));
}

const Value* field_for(Host& host, const Call& call, std::size_t record_index) {
  return call.value(record_index).record().find(key_for(host, call, record_index).text().view());
}

std::optional<std::size_t> index_below(std::int64_t index, std::size_t bound) {
  return index >= 0 && std::cmp_less(index, bound) ? std::optional(static_cast<std::size_t>(index))
                                                   : std::nullopt;
}

Value count(std::size_t number) {
  return Value(static_cast<std::int64_t>(number));
}

std::size_t length_of(Host& host, const Value& sequence) {
  if (sequence.type() == Type::list) return sequence.list().size();
  if (sequence.type() != Type::text)
    throw Fault("expected a list or a string, and got {}", describe(sequence.type()));
  host.charge_for(sequence);
  return unicode::length(sequence.text().view());
}

std::optional<std::size_t> position_in(Host& host, const Value& sequence, const Value& wanted) {
  if (sequence.type() == Type::list) {
    host.charge_for(sequence);
    const std::span<const Value> elements = sequence.list().elements();
    return index_below(std::ranges::find(elements, wanted) - elements.begin(), elements.size());
  }
  const std::string_view text = sequence.text().view();
  host.charge_for(text);
  const std::size_t offset = search(host, text, host.as_text(wanted).view());
  return offset == std::string_view::npos ? std::nullopt
                                          : std::optional(unicode::length(text.substr(0, offset)));
}

Outcome length(Host& host, Call& call) {
  call.put(0, count(is_record(call, 1) ? call.value(1).record().size() : length_of(host, call.value(1))));
  return Outcome::next();
}

Outcome get(Host& host, Call& call) {
  if (is_record(call, 1)) {
    const Value* field = field_for(host, call, 1);
    if (field == nullptr) return Outcome::fail(no_such_field);
    call.put(0, *field);
    return Outcome::next();
  }
  host.weigh_access(call.list(1));
  const std::optional<std::size_t> index = index_below(call.integer(2), call.list(1).size());
  if (!index) return Outcome::fail(out_of_range);
  call.put(0, call.list(1).elements()[*index]);
  return Outcome::next();
}

Outcome put(Host& host, Call& call) {
  if (is_record(call, 0)) {
    call.in_place(0).record().put(host, key_for(host, call, 0), call.value(2));
    return Outcome::next();
  }
  host.weigh_access(call.list(0));
  const std::optional<std::size_t> index = index_below(call.integer(1), call.list(0).size());
  if (!index) return Outcome::fail(out_of_range);
  // Taken first, since it may be the list itself.
  Value element = call.value(2);
  host.prepare(call.in_place(0).list(), 0).replace(*index, std::move(element));
  return Outcome::next();
}

Outcome push(Host& host, Call& call) {
  Value element = call.value(1);
  host.prepare(call.in_place(0).list(), 1).push(std::move(element));
  return Outcome::next();
}

Outcome pop(Host& host, Call& call) {
  const std::size_t size = call.list(1).size();
  if (size == 0) return Outcome::fail("the list is empty");
  call.put(0, host.prepare(call.in_place(1).list(), 0).remove(size - 1));
  return Outcome::next();
}

Outcome insert(Host& host, Call& call) {
  const std::size_t size = call.list(0).size();
  const std::optional<std::size_t> index = index_below(call.integer(1), size + 1);
  if (!index) return Outcome::fail(out_of_range);
  host.charge_for_shifting(size - *index);
  Value element = call.value(2);
  host.prepare(call.in_place(0).list(), 1).insert(*index, std::move(element));
  return Outcome::next();
}

Outcome remove(Host& host, Call& call) {
  if (is_record(call, 0)) {
    const bool had_it = call.in_place(0).record().remove(host, key_for(host, call, 0).text().view());
    return had_it ? Outcome::next() : Outcome::fail(no_such_field);
  }
  const std::size_t size = call.list(0).size();
  const std::optional<std::size_t> index = index_below(call.integer(1), size);
  if (!index) return Outcome::fail(out_of_range);
  host.charge_for_shifting(size - *index);
  host.prepare(call.in_place(0).list(), 0).remove(*index);
  return Outcome::next();
}

Outcome for_each(Host& /*host*/, Call& call) {
  const Record* record = is_record(call, 2) ? &call.value(2).record() : nullptr;
  const std::optional<std::size_t> index =
      index_below(call.integer(1), record != nullptr ? record->size() : call.list(2).size());
  Value element = !index              ? Value()
                  : record != nullptr ? record->key_at(*index)
                                      : call.list(2).elements()[*index];
  call.put(1, count(index ? *index + 1 : 0));
  if (!index) return Outcome::jump(call.label(3));
  call.put(0, std::move(element));
  return Outcome::next();
}

Outcome index_of(Host& host, Call& call) {
  const std::optional<std::size_t> index = position_in(host, call.value(1), call.value(2));
  if (!index) return Outcome::fail("it is not in there");
  call.put(0, count(*index));
  return Outcome::next();
}

Outcome if_contains(Host& host, Call& call) {
  const bool has_it = is_record(call, 0) ? field_for(host, call, 0) != nullptr
                                         : position_in(host, call.value(0), call.value(1)).has_value();
  return has_it ? Outcome::jump(call.label(2)) : Outcome::next();
}

Outcome slice(Host& host, Call& call) {
  const auto size = static_cast<std::int64_t>(length_of(host, call.value(1)));
  const std::int64_t from = call.integer(2);
  const std::int64_t start = std::clamp<std::int64_t>(from < 0 ? size + from : from, 0, size);
  const std::int64_t taken =
      std::clamp<std::int64_t>(call.size() > 3 ? call.integer(3) : size, 0, size - start);
  if (call.value(1).type() == Type::text) {
    std::string_view text = call.text(1).view();
    text.remove_prefix(unicode::offset_of(text, start));
    call.put(0, Value(host.make_text(text.substr(0, unicode::offset_of(text, taken)))));
    return Outcome::next();
  }
  List part = host.make_list(taken);
  host.weigh(static_cast<std::size_t>(taken));
  for (const Value& element : call.list(1).elements().subspan(start, taken)) part.push(element);
  call.put(0, Value(std::move(part)));
  return Outcome::next();
}

Order order_for_sorting(const Value& a, const Value& b, bool breaks_tie = false) {
  if (breaks_tie && a.type() != b.type()) return arithmetic::order_of(a.type(), b.type());
  if (breaks_tie && a.type() == Type::object) return arithmetic::order_of(a.object(), b.object());
  const bool goes_by_parts = a.type() == Type::list || (breaks_tie && a.type() == Type::record);
  if (a.type() != b.type() || !goes_by_parts) return arithmetic::compare(a, b);
  const std::span<const Value> left = a.parts();
  const std::span<const Value> right = b.parts();
  for (std::size_t index = 0; index < std::min(left.size(), right.size()); ++index) {
    // Pairs of a score and an object can be sorted, even when scores are tied.
    const Order order = order_for_sorting(left[index], right[index], breaks_tie || index > 0);
    if (order != equal) return order;
  }
  return arithmetic::order_of(left.size(), right.size());
}

void sort_numbers(Host& host, std::span<Value> elements) {
  host.weigh(elements.size() * std::bit_width(elements.size()) / 2);
  std::vector<std::int64_t> numbers(elements.size());
  std::ranges::transform(elements, numbers.begin(), [](const Value& each) { return each.integer(); });
  std::ranges::sort(numbers);
  for (std::size_t index = 0; index < numbers.size(); ++index) elements[index].integer() = numbers[index];
}

void sort_records(Host& host, std::span<Value> elements, std::string_view field) {
  const bool greatest_first = field.starts_with('-');
  field.remove_prefix(greatest_first ? 1 : 0);
  const auto field_of = [&](const Value& each) -> const Value& {
    if (each.type() != Type::record) throw Fault("expected a record, and got {}", describe(each.type()));
    host.weigh(16 + field.size());
    return each.record().at(field);
  };
  std::ranges::stable_sort(elements, [&](const Value& a, const Value& b) {
    return arithmetic::satisfies(
        order_for_sorting(field_of(greatest_first ? b : a), field_of(greatest_first ? a : b)), less);
  });
}

Outcome sort(Host& host, Call& call) {
  for (std::size_t rest = call.list(0).size(); rest > 0; rest /= 2) host.charge_for(call.value(0));
  const std::span<Value> elements = host.prepare(call.in_place(0).list(), 0).to_rearrange();
  if (call.size() > 1) {
    sort_records(host, elements, call.text(1).view());
    return Outcome::next();
  }
  if (std::ranges::all_of(elements, [](const Value& each) { return each.type() == Type::integer; })) {
    sort_numbers(host, elements);
    return Outcome::next();
  }
  std::ranges::stable_sort(elements, [&](const Value& a, const Value& b) {
    host.weigh(a.type() == Type::list ? 8 : 3);
    return arithmetic::satisfies(order_for_sorting(a, b), less);
  });
  return Outcome::next();
}

Outcome reverse(Host& host, Call& call) {
  host.charge(call.list(0).size() / Host::elements_per_instruction);
  std::ranges::reverse(host.prepare(call.in_place(0).list(), 0).to_rearrange());
  return Outcome::next();
}

}  // namespace

void add_list_instructions(InstructionSet& set) {
  set.begin_topic("Lists");
  set.add({.name = "length",
           .parameters = {output("count"), input("list, record or string")},
           .summary = "Counts the elements, the fields or the characters.",
           .example = R"(length n, "路人甲"; print n)",
           .function = length,
           .weight = weight::slight});
  set.add({.name = "get",
           .parameters = {output("element"), collection(), input("index or key")},
           .can_fail = true,
           .summary = "Reads an element or a field. Indexes count from 0.",
           .example = "get n, [5, 6, 7], 1; print n",
           .function = get,
           .weight = weight::slight});
  set.add({.name = "put",
           .parameters = {update("list or record"), input("index or key"), input("value")},
           .can_fail = true,
           .summary = "Replaces an element, or sets a field.",
           .example = "set l, [5, 6]; put l, 0, 9; print l",
           .function = put,
           .weight = weight::light});
  set.add({.name = "push",
           .parameters = {update("list"), input("value")},
           .summary = "Adds an element at the end.",
           .example = R"(set l, [5]; push l, "six"; print l)",
           .function = push,
           .weight = weight::light});
  set.add({.name = "pop",
           .parameters = {output("element"), update("list")},
           .can_fail = true,
           .summary = "Takes the last element off.",
           .example = R"(set l, [5, 6]; pop n, l; print "{n} {l}")",
           .function = pop,
           .weight = weight::light});
  set.add({.name = "insert",
           .parameters = {update("list"), number("index"), input("value")},
           .can_fail = true,
           .summary = "Adds an element, which then has that index.",
           .example = "set l, [5, 7]; insert l, 1, 6; print l",
           .function = insert,
           .weight = weight::light});
  set.add({.name = "remove",
           .parameters = {update("list or record"), input("index or key")},
           .can_fail = true,
           .summary = "Takes an element or a field out.",
           .example = "set l, [5, 6]; remove l, 0; print l",
           .function = remove,
           .weight = weight::light});
  set.add(
      {.name = "for_each",
       .parameters = {output("element"), update("index"), collection(), label()},
       .summary =
           "Reads the element or the key at the index, and adds 1 to the index. Past the end, it sets the "
           "index to 0 and jumps. After leaving early, set it to 0 yourself.",
       .example = "again: for_each s, n, [5, 6], yes; print s; jump again",
       .function = for_each,
       .weight = weight::slight});
  set.add({.name = "index_of",
           .parameters = {output("index"), input("list or string"), input("value")},
           .can_fail = true,
           .summary = "Finds the first equal element, or where the text first occurs.",
           .example = "index_of n, [5, 6], 6; print n",
           .function = index_of,
           .weight = weight::light});
  set.add({.name = "ifcontains",
           .parameters = {input("list, record or string"), input("value"), label()},
           .summary = "Jumps if `index_of` would find the value, or the record has a field of that name.",
           .example = R"(ifcontains "open sesame", "sesame", yes)",
           .function = if_contains,
           .weight = weight::light});
  set.add(
      {.name = "slice",
       .parameters = {output("part"), input("list or string"), number("start"), optional(number("count"))},
       .summary =
           "Copies so many elements or characters, or all the rest. A negative start counts from the end.",
       .example = R"(slice s, "Passerby", -2; print s)",
       .function = slice,
       .weight = weight::light});
  set.add({.name = "sort",
           .parameters = {update("list"), optional(string("field"))},
           .summary =
               "Sorts numbers, strings or lists, least first. Lists are ordered by their elements in turn, "
               "and records by the field. `\"-field\"` puts the greatest first.",
           .example = R"(set l, [[9, "Ann"], [4, "Bo"]]; sort l; print l)",
           .function = sort,
           .weight = weight::fixed});
  set.add({.name = "reverse",
           .parameters = {update("list")},
           .summary = "Turns the list round.",
           .example = "set l, [5, 6]; reverse l; print l",
           .function = reverse,
           .weight = weight::light});
}

}  // namespace passerby::script
