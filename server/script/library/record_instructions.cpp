#include "script/fault.hpp"
#include "script/instruction_set.hpp"
#include "script/json.hpp"
#include "script/library/library.hpp"
#include "script/vm/call.hpp"
#include "script/vm/host.hpp"

namespace passerby::script {
namespace {

using namespace parameter;

template <auto Part>
Outcome list_fields(Host& host, Call& call) {
  const Record& source = call.value(1).record();
  List parts = host.make_list(source.size());
  for (std::size_t index = 0; index < source.size(); ++index) parts.push((source.*Part)(index));
  call.put(0, Value(std::move(parts)));
  return Outcome::next();
}

Outcome merge(Host& host, Call& call) {
  const Record& old = call.value(0).record();
  const Record& news = call.value(1).record();
  host.charge_for(call.value(0));
  host.charge_for(call.value(1));
  Record both{host.make_list(2 * (old.size() + news.size()))};
  const auto append = [&](const Record& from, std::size_t index) {
    both.pairs.push(from.key_at(index));
    both.pairs.push(from.value_at(index));
  };
  std::size_t kept = 0;
  for (std::size_t added = 0; added < news.size(); ++added) {
    const std::string_view key = news.key_at(added).text().view();
    for (; kept < old.size() && old.key_at(kept).text().view() <= key; ++kept) {
      if (old.key_at(kept).text().view() != key) append(old, kept);
    }
    append(news, added);
  }
  while (kept < old.size()) append(old, kept++);
  call.put(0, Value(std::move(both)));
  return Outcome::next();
}

Outcome write_json(Host& host, Call& call) {
  const List::Bulk bulk = call.value(1).bulk();
  if (bulk.text_bytes + bulk.elements > limits::text_bytes)
    throw Fault("a string may have {} bytes at most", limits::text_bytes);
  host.charge_for(call.value(1));
  host.weigh(64 + std::size_t{bulk.elements} * 48 + bulk.text_bytes * 4);
  call.put(0, Value(host.make_text(to_json(call.value(1).to_literal()))));
  return Outcome::next();
}

Outcome read_json(Host& host, Call& call) {
  const std::string_view text = call.text(1).view();
  host.charge_for(text);
  host.weigh(128 + text.size() * 12);
  const std::optional<Literal> value = from_json(text);
  if (!value) return Outcome::fail("that is no JSON, or is nested too deep");
  call.put(0, host.make_value(*value));
  return Outcome::next();
}

}  // namespace

void add_record_instructions(InstructionSet& set) {
  set.begin_topic("Records");
  set.add({.name = "keys",
           .parameters = {output("list"), record()},
           .summary = "Lists the names of the fields, in order.",
           .example = "keys l, {wood: 2, iron: 1}; print l",
           .function = list_fields<&Record::key_at>});
  set.add({.name = "values",
           .parameters = {output("list"), record()},
           .summary = "Lists their values, in the same order.",
           .example = "values l, {wood: 2, iron: 1}; print l",
           .function = list_fields<&Record::value_at>});
  set.add({.name = "merge",
           .parameters = {update("record"), record("other")},
           .summary = "Adds the other's fields, which replace those of the same name.",
           .example = "set l, {wood: 2, iron: 1}; merge l, {wood: 5}; print l",
           .function = merge});
  set.add({.name = "to_json",
           .parameters = {output("text"), input("value")},
           .summary = "Writes any value but a reference as JSON.",
           .example = "to_json s, {needs: [1, 2]}; print s",
           .function = write_json});
  set.add({.name = "from_json",
           .parameters = {output("value"), string("text")},
           .can_fail = true,
           .gives_records = true,
           .summary = "Reads [JSON](data.md#json).",
           .example = R"(from_json l, "[true, 2.5]"; print l)",
           .function = read_json});
}

}  // namespace passerby::script
