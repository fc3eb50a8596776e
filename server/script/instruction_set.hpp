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
};

namespace parameter {

constexpr Parameter input(std::string_view name) {
  return {name, Parameter::Role::input};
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

constexpr Parameter event() {
  return {"event", Parameter::Role::event};
}

constexpr Parameter name_of(std::string_view category) {
  return {.name = category, .category = category};
}

constexpr Parameter variable_of(std::string_view scope) {
  return {.name = "variable", .role = Parameter::Role::shared, .category = scope};
}

constexpr Parameter optional(Parameter parameter) {
  parameter.optional = true;
  return parameter;
}

}  // namespace parameter

using BuiltinFunction = Outcome (*)(Host&, Call&);

/// All there is to know about an instruction, for the assembler, the machine and the manual.
struct Descriptor {
  std::string_view name;
  std::vector<Parameter> parameters;
  /// How many of the last parameters may be given again and again, as a group.
  std::size_t repeated = 0;
  bool can_fail = false;
  /// Execution never goes on to the next statement.
  bool diverts = false;
  std::string_view summary;
  BuiltinFunction function = nullptr;
  /// For the machine's own instructions, which have no function.
  Op op = Op::builtin;
  std::uint16_t detail = 0;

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
};

/// A prefix, such as `zone`, for variables that the host keeps.
struct Scope {
  std::string_view name;
  Value (*get)(Host&, const SharedVariable&) = nullptr;
  void (*set)(Host&, const SharedVariable&, const Value&) = nullptr;
  /// If set, reads may be out of date. So the host does the adding, and there is no other arithmetic.
  void (*add)(Host&, const SharedVariable&, std::int64_t) = nullptr;
};

/// The words of the language: the machine's own, and those that a game engine adds.
class InstructionSet {
 public:
  /// Starts with arithmetic and flow.
  InstructionSet();

  void add(Descriptor descriptor);
  void add_property(Property property);
  void add_scope(Scope scope);

  [[nodiscard]] std::optional<std::uint16_t> find(std::string_view name) const;
  [[nodiscard]] std::optional<std::uint16_t> find_property(std::string_view name) const;
  [[nodiscard]] std::optional<std::uint16_t> find_scope(std::string_view name) const;

  [[nodiscard]] const std::vector<Descriptor>& instructions() const { return instructions_; }
  [[nodiscard]] const std::vector<Property>& properties() const { return properties_; }
  [[nodiscard]] const std::vector<Scope>& scopes() const { return scopes_; }

 private:
  using Index = std::map<std::string_view, std::uint16_t>;

  std::vector<Descriptor> instructions_;
  std::vector<Property> properties_;
  std::vector<Scope> scopes_;
  Index instruction_index_;
  Index property_index_;
  Index scope_index_;
};

}  // namespace passerby::script
