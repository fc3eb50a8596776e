#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "script/program.hpp"
#include "script/value.hpp"

namespace passerby::script {

class Call;
class Host;
struct Outcome;

struct Parameter {
  enum class Role : std::uint8_t { input, output, update, label, event, shared };

  std::string_view name;
  Role role = Role::input;
  /// The operands may stop before this one.
  bool optional = false;
  /// If set, a literal here becomes a `Mention` of this category. For `Role::shared`, the scope.
  std::string_view category;
  /// If set, a literal of another type is an error.
  std::optional<Type> type;
  /// A record will do as well as that type.
  bool or_record = false;
  /// If set, these are all the fields that a record which is written here may have, with spaces between.
  std::string_view fields;
  /// Players may read it, so a literal here is a line for translators.
  bool is_shown = false;
};

namespace parameter {

constexpr Parameter input(std::string_view name) {
  return {name, Parameter::Role::input};
}

constexpr Parameter number(std::string_view name) {
  return {.name = name, .type = Type::integer};
}

constexpr Parameter string(std::string_view name) {
  return {.name = name, .type = Type::text};
}

constexpr Parameter list(std::string_view name = "list") {
  return {.name = name, .type = Type::list};
}

constexpr Parameter record(std::string_view name = "record") {
  return {.name = name, .type = Type::record};
}
constexpr Parameter options_among(std::string_view fields) {
  return {.name = "options", .optional = true, .type = Type::record, .fields = fields};
}
constexpr Parameter collection() {
  return {.name = "list or record", .type = Type::list, .or_record = true};
}
constexpr Parameter reference(std::string_view name = "ref") {
  return {.name = name, .type = Type::object};
}

constexpr Parameter output(std::string_view name) {
  return {name, Parameter::Role::output};
}

constexpr Parameter update(std::string_view name) {
  return {name, Parameter::Role::update};
}

constexpr Parameter label(std::string_view name = "label") {
  return {name, Parameter::Role::label};
}

constexpr Parameter event(std::string_view category) {
  return {.name = "event", .role = Parameter::Role::event, .category = category};
}

constexpr Parameter name_of(std::string_view category) {
  return {.name = category, .category = category};
}

constexpr Parameter variable_of(std::string_view scope) {
  return {.name = "variable", .role = Parameter::Role::shared, .category = scope};
}

constexpr Parameter shown(Parameter parameter) {
  parameter.is_shown = true;
  return parameter;
}
constexpr Parameter prose(std::string_view name = "text") {
  return shown(input(name));
}
constexpr Parameter optional(Parameter parameter) {
  parameter.optional = true;
  return parameter;
}

}  // namespace parameter

/// Which of the host's objects a built-in belongs to. The machine only hands it back, in `Host::receiver`.
enum class Receiver : std::uint16_t {};

using BuiltinFunction = Outcome (*)(Host&, Call&);

/// Which half of a bargain an instruction is. A wait between the two lets a player get one without the other.
enum class Stake : std::uint8_t {
  none,
  reward,
  payment,
  /// It may have the store refuse the run's transaction, which takes back no reward or payment.
  condition,
};

/// What a built-in comes to while no player is there, and nobody fights. A host may pause a fiber that has
/// nothing ahead of it that matters.
enum class Unwatched : std::uint8_t { matters, is_harmless, fails };

/// What the machine adds to a run's weight for a built-in, beside one for each operand. The built-in itself
/// weighs only work that its operands do not show, such as a search of the world.
struct Weight {
  std::uint16_t base = 16;
  /// Whether the strings and lists that it is given weigh by their size.
  bool by_size = true;
};

/// For those that take no longer with a long operand, or weigh the part of it that they touch.
namespace weight {

constexpr Weight slight{1, false};
constexpr Weight light{4, false};
constexpr Weight fixed{16, false};

}  // namespace weight

/// All there is to know about an instruction, for the assembler, the machine and the manual.
struct Descriptor {
  std::string_view name;
  std::vector<Parameter> parameters;
  /// How many of the last parameters may be given again and again, as a group.
  std::size_t repeated = 0;
  bool can_fail = false;
  /// Execution never goes on to the next statement.
  bool diverts = false;
  /// It ends the run.
  bool waits = false;
  bool needs_player = false;
  /// The fiber has a player afterwards.
  bool finds_player = false;
  /// Its outputs may hold a record although no operand does.
  bool gives_records = false;
  Stake stake = Stake::none;
  Unwatched unwatched = Unwatched::matters;
  std::string_view summary;
  /// For the manual, whose test runs it.
  std::string_view example;
  BuiltinFunction function = nullptr;
  Weight weight;
  /// For the machine's own instructions, which have no function.
  Op op = Op::builtin;
  std::uint16_t detail = 0;
  /// The heading that the manual lists it under. `InstructionSet::add` sets this and the next.
  std::string_view topic;
  Receiver receiver{};

  [[nodiscard]] bool accepts(std::size_t operands) const;
  [[nodiscard]] const Parameter& parameter_at(std::size_t index) const;
  /// Such as `spawn ref, name[, script]`.
  [[nodiscard]] std::string signature() const;
};

struct Property {
  std::string_view name;
  std::string_view summary;
  Value (*get)(Host&, ObjectId) = nullptr;
  /// Null if it is read-only.
  void (*set)(Host&, ObjectId, const Value&) = nullptr;
  /// As `Unwatched::matters`.
  bool reading_matters = false;
  bool setting_matters = true;
  bool gives_records = false;
  bool gives_objects = false;
  Receiver receiver{};
};

/// How the host reads and writes any `Field`.
struct FieldAccess {
  Value (*get)(Host&, ObjectId, const Field&) = nullptr;
  void (*set)(Host&, ObjectId, const Field&, const Value&) = nullptr;
  Receiver receiver{};
};

/// A prefix, such as `zone`, for variables that the host keeps.
struct Scope {
  std::string_view name;
  Value (*get)(Host&, const SharedVariable&) = nullptr;
  /// If it is null, its variables are not declared. Each use is a `Mention`, whose name is a whole path.
  void (*set)(Host&, const SharedVariable&, const Value&) = nullptr;
  /// If set, reads may be out of date. So the host does the adding, and there is no other arithmetic.
  void (*add)(Host&, const SharedVariable&, std::int64_t) = nullptr;
  bool needs_player = false;
  Receiver receiver{};
};

/// An event that the engine raises.
struct Event {
  /// A word for `.on`. Or a directive of its own, such as `.at`, whose first operand says which are wanted.
  std::string_view name;
  /// For the manual.
  std::string_view arguments;
  bool has_player = false;
  std::string_view summary;
  /// For a directive: what is wrong with its first operand, or nothing.
  std::string (*check)(std::string_view) = nullptr;
  /// For a directive: it names no label, but ends the code above it and starts the handler.
  bool heads_section = false;
  /// The handlers of several files take turns in one fiber, since they share a conversation or a command.
  bool shares_fiber = false;
  /// Its arguments come from outside, and may hold records.
  bool gives_records = false;
};

/// A directive that tells the host something. Its operands are words or constants, and become a
/// `Declaration`.
struct Directive {
  std::string_view name;
  /// For the manual, and for an error.
  std::string_view operands;
  std::size_t least_operands = 1;
  std::size_t most_operands = 1;
  std::string_view summary;
};

/// The words of the language: the machine's own, and those that a game engine adds.
class InstructionSet {
 public:
  /// Starts with arithmetic, flow, lists and strings.
  InstructionSet();

  void begin_topic(std::string_view topic) { topic_ = topic; }
  /// For all that is added from now on.
  void bind_to(Receiver receiver) { receiver_ = receiver; }
  void add(Descriptor descriptor);
  void add_property(Property property);
  void add_scope(Scope scope);
  void set_field_access(FieldAccess access) { field_access_ = {access.get, access.set, receiver_}; }
  /// The language of one game. Its programs also run on a machine that has this set.
  [[nodiscard]] InstructionSet with_fields(std::vector<Field> fields) const;
  void add_event(Event event) { events_.push_back(event); }
  void add_directive(Directive directive) { directives_.push_back(directive); }
  /// Their names become free again.
  void withdraw_waiting_instructions();

  [[nodiscard]] std::optional<std::uint16_t> find(std::string_view name) const;
  /// A field hides a property of the same name.
  [[nodiscard]] std::optional<std::uint16_t> find_property(std::string_view name) const;
  [[nodiscard]] std::optional<std::uint16_t> find_scope(std::string_view name) const;
  /// The one that a `Handler::event` is about, or null.
  [[nodiscard]] const Event* find_event(std::string_view name) const;
  [[nodiscard]] const Directive* find_directive(std::string_view name) const;

  [[nodiscard]] const std::vector<Descriptor>& instructions() const { return instructions_; }
  [[nodiscard]] const std::vector<Property>& properties() const { return properties_; }
  [[nodiscard]] const std::shared_ptr<const std::vector<Field>>& fields() const { return fields_; }
  [[nodiscard]] const FieldAccess& field_access() const { return field_access_; }
  /// Null if the number is one of `properties`.
  [[nodiscard]] const Field* field_at(std::uint16_t property, const Program& program) const {
    return property < properties_.size() ? nullptr : &(*program.fields)[property - properties_.size()];
  }
  [[nodiscard]] const std::vector<Scope>& scopes() const { return scopes_; }
  [[nodiscard]] const std::vector<Event>& events() const { return events_; }
  [[nodiscard]] const std::vector<Directive>& directives() const { return directives_; }

 private:
  using Index = std::map<std::string_view, std::uint16_t>;

  std::vector<Descriptor> instructions_;
  std::vector<Property> properties_;
  std::shared_ptr<const std::vector<Field>> fields_ = std::make_shared<std::vector<Field>>();
  FieldAccess field_access_;
  std::vector<Scope> scopes_;
  std::vector<Event> events_;
  std::vector<Directive> directives_;
  std::string_view topic_;
  Receiver receiver_{};
  Index instruction_index_;
  Index property_index_;
  Index scope_index_;
};

}  // namespace passerby::script
