#include "script/vm/host.hpp"

#include "script/fault.hpp"
#include "script/limits.hpp"

namespace passerby::script {

memory::Text Host::make_text(PhraseView phrase) {
  if (phrase.text.size() > limits::text_bytes) {
    throw Fault("a string may have {} bytes at most", limits::text_bytes);
  }
  charge_for(phrase.text);
  weigh(3 + phrase.gloss.size() / 8);
  std::optional<memory::Text> text = memory::Text::make(arena_, phrase);
  if (!text) out_of_memory();
  return std::move(*text);
}

memory::Text Host::as_text(const Value& value) {
  if (value.type() == Value::Type::text) {
    charge_for(value.text().view());
    return value.text();
  }
  charge_for(value);
  weigh(8);
  weigh(value);
  std::string shown;
  value.append_to(shown);
  return make_text(shown);
}

Value Host::make_value(const Literal& literal, Author author) {
  std::optional<Value> value = Value::from(literal, arena_, author);
  if (!value) out_of_memory();
  charge_for(*value);
  weigh(std::size_t{value->bulk().elements} * 12 + value->bulk().text_bytes / 16);
  return std::move(*value);
}

List& Host::prepare(List& list, std::size_t more) {
  if (list.is_ready_for(more)) return list;
  weigh(4);
  charge((list.size() + more) / elements_per_instruction);
  if (!list.prepare(arena_, more)) out_of_memory();
  return list;
}

List Host::make_list(std::size_t capacity) {
  List list;
  prepare(list, capacity);
  return list;
}

void Host::out_of_memory() {
  throw Fault("the zone's memory is used up; see the setting zone_memory_mb");
}

void Host::out_of_budget() const {
  throw Fault("ran for {} instructions without waiting; a long loop needs a 'wait'", run_budget_);
}

void Host::too_heavy() const {
  throw Fault("did the work of {} simple instructions without waiting; spread it out with a 'wait'",
              most_weight_);
}

}  // namespace passerby::script
