#pragma once

#include <map>

#include "script/assembler/declarations.hpp"

namespace passerby::script {

/// Something that has a name: a register or a shared variable, or what a dot leads to from there.
struct Place {
  Operand operand;
  /// The keys that follow, as they were written. `self` and `player` have none, but only properties.
  Literal::Elements path;
  /// What the last word means if it is asked of an object.
  std::optional<std::uint16_t> property;
  /// The same for the first key, if more can follow that: `master.name`, `pile.state.edge`.
  std::optional<std::uint16_t> leading_property;

  [[nodiscard]] bool is_whole() const { return path.empty() && !property; }
};

/// Works out what a word with dots in it means. Throws `SourceError`.
class Places {
 public:
  Places(const InstructionSet& set, Symbols& symbols, Declarations& declarations, Program& program)
      : set_(set), symbols_(symbols), declarations_(declarations), program_(program) {}

  Place resolve(const Token& word);
  /// Null unless it is a shared variable, or lies within one.
  [[nodiscard]] const Scope* scope_of(const Place& place) const;
  /// Empty if the place can be written. Otherwise, why not.
  [[nodiscard]] std::string objection_to_writing(const Place& place, const Token& word) const;
  /// Notes a use that is right only if the variable holds a record.
  void rely_on_record(const Place& place, const Token& word, std::string otherwise);
  /// Once all code is laid out: reports those uses whose variable never holds one.
  void check_records(std::span<const Handler> handlers, Diagnostics& diagnostics);

 private:
  struct Reliance {
    Operand variable;
    std::uint32_t file;
    const Token* word;
    /// Empty if the word is simply unknown.
    std::string otherwise;
  };

  std::optional<Operand> root_named(std::string_view name, const Token& word);
  /// The root is spelled with so many of the word's parts.
  Place within(Operand root, const Token& word, std::size_t parts_in_root);
  [[nodiscard]] std::optional<std::uint16_t> leading_property(std::string_view name) const;
  std::optional<Place> in_undeclared_scope(const Token& word);
  [[noreturn]] void unknown_name(const Token& word) const;

  const InstructionSet& set_;
  Symbols& symbols_;
  Declarations& declarations_;
  Program& program_;
  std::vector<Reliance> reliances_;
  std::map<std::string, Operand> undeclared_;
};

}  // namespace passerby::script
