#include "script/instruction_set.hpp"

#include "base/ensure.hpp"
#include "script/library/library.hpp"

namespace passerby::script {
namespace {

template <class Entry, class Index>
void add_named(std::vector<Entry>& entries, Index& index, Entry entry) {
  ensure(index.emplace(entry.name, entries.size()).second, "no two built-ins share a name");
  entries.push_back(std::move(entry));
}

bool may_be_long(const Parameter& parameter) {
  return (parameter.role == Parameter::Role::input || parameter.role == Parameter::Role::update) &&
         parameter.type.value_or(Type::text) >= Type::text;
}

template <class Index>
std::optional<std::uint16_t> look_up(const Index& index, std::string_view name) {
  const auto found = index.find(name);
  return found == index.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace

bool Descriptor::accepts(std::size_t operands) const {
  if (operands < parameters.size()) return parameters[operands].optional;
  const std::size_t extra = operands - parameters.size();
  return extra == 0 || (repeated > 0 && extra % repeated == 0);
}

const Parameter& Descriptor::parameter_at(std::size_t index) const {
  if (index < parameters.size()) return parameters[index];
  return parameters[parameters.size() - repeated + (index - parameters.size()) % repeated];
}

std::string Descriptor::signature() const {
  std::string text(name);
  std::string closing;
  std::string_view separator = " ";
  for (const Parameter& each : parameters) {
    if (each.optional) {
      text += '[';
      closing += ']';
    }
    text.append(separator).append(each.name);
    separator = ", ";
  }
  return text + (repeated > 0 ? ", …" : "") + closing;
}

InstructionSet::InstructionSet() {
  add_arithmetic_instructions(*this);
  add_flow_instructions(*this);
  add_list_instructions(*this);
  add_record_instructions(*this);
  add_string_instructions(*this);
  for (Descriptor& each : instructions_) each.unwatched = Unwatched::is_harmless;
}

void InstructionSet::add(Descriptor descriptor) {
  descriptor.topic = topic_;
  descriptor.receiver = receiver_;
  // It spares the machine a look at each operand.
  if (std::ranges::none_of(descriptor.parameters, may_be_long)) descriptor.weight.by_size = false;
  add_named(instructions_, instruction_index_, std::move(descriptor));
}

void InstructionSet::add_property(Property property) {
  property.receiver = receiver_;
  add_named(properties_, property_index_, property);
}

void InstructionSet::add_scope(Scope scope) {
  scope.receiver = receiver_;
  add_named(scopes_, scope_index_, scope);
}

InstructionSet InstructionSet::with_fields(std::vector<Field> fields) const {
  InstructionSet set = *this;
  set.fields_ = std::make_shared<std::vector<Field>>(std::move(fields));
  auto number = static_cast<std::uint16_t>(properties_.size());
  for (const Field& field : *set.fields_) set.property_index_[field.name] = number++;
  return set;
}

void InstructionSet::withdraw_waiting_instructions() {
  std::erase_if(instruction_index_, [&](const auto& entry) { return instructions_[entry.second].waits; });
}

const Event* InstructionSet::find_event(std::string_view name) const {
  const auto found =
      std::ranges::find(events_, name.starts_with('.') ? name.substr(0, name.find(' ')) : name, &Event::name);
  return found == events_.end() ? nullptr : &*found;
}

const Directive* InstructionSet::find_directive(std::string_view name) const {
  const auto found = std::ranges::find(directives_, name, &Directive::name);
  return found == directives_.end() ? nullptr : &*found;
}

std::optional<std::uint16_t> InstructionSet::find(std::string_view name) const {
  return look_up(instruction_index_, name);
}

std::optional<std::uint16_t> InstructionSet::find_property(std::string_view name) const {
  return look_up(property_index_, name);
}

std::optional<std::uint16_t> InstructionSet::find_scope(std::string_view name) const {
  return look_up(scope_index_, name);
}

}  // namespace passerby::script
