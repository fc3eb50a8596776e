#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include <bitset>
#include "base/source_file.hpp"
#include "script/limits.hpp"
#include "script/literal.hpp"
#include "script/occurrence.hpp"
#include "script/quick_code.hpp"

namespace passerby::script {

/// An index into a program's code.
using Address = std::uint32_t;
constexpr Address no_address = UINT32_MAX;

/// Where a value lives. Properties are in no bank: they pass through scratch registers.
enum class Bank : std::uint8_t {
  fiber,
  constant,
  /// Holds nothing from one statement to the next, so a waiting fiber need not keep it.
  scratch,
  self,
  /// Not a register: a variable that the host keeps.
  shared,
  /// Not a value: a label that is passed to a built-in.
  code,
  /// Not a value: the index is a plain number.
  none,
};

struct Operand {
  constexpr Operand() = default;
  /// The limit on a script's size keeps every index within 24 bits.
  constexpr Operand(Bank in, std::size_t at) : bank(in), index(at & 0xFFFFFF) {}

  Bank bank : 8 = Bank::none;
  std::uint32_t index : 24 = 0;

  bool operator==(const Operand&) const = default;
};

/// The scratch registers that are set for each run.
constexpr Operand self_register{Bank::scratch, 0};
constexpr Operand player_register{Bank::scratch, 1};
constexpr std::uint32_t reserved_scratch = 2;

/// How two values compared. A conditional jump holds the set of orders on which it is taken.
enum Order : std::uint8_t { not_compared = 0, less = 1, equal = 2, greater = 4, different = 8 };

enum class Op : std::uint8_t {
  move,  // a = b
  add,   // a += b, and so on
  sub,
  mul,
  div,
  mod,
  compare,    // a with b
  branch,     // to `target`, if the last comparison is among the orders in `detail`
  branch_on,  // compare, then branch
  jump,       // to `target`
  call,       // the label a, as routine `detail` with arguments from index b; on failure, `target`
  leave,      // return; `detail` is 1 for failure
  abort,
  format,        // a = the text of `detail` arguments, starting at index b; the next numbers its `Phrasing`
  make_list,     // a = the list of them
  make_record,   // a = the record of them, which are keys in order, each with its value
  get_field,     // a = what the argument at index b holds, at the path after it; see `property_at_end`
  set_field,     // what a holds at that path = the argument at index b
  store_self,    // a = b, so that it can be undone
  get_property,  // a = property `detail` of the object b
  set_property,  // property `detail` of the object a = b
  get_shared,    // a = the shared variable b
  set_shared,    // the shared variable a = b
  add_shared,    // the shared variable a += b, or -= if `detail` is 1, by the host
  builtin,       // instruction `detail`, with b arguments starting at index a; on failure, `target`
};

struct Instruction {
  Op op = Op::leave;
  /// What it takes from a run's budget: 1 for a statement's own step, 0 for the steps that serve it.
  std::uint8_t cost = 0;
  std::uint16_t detail = 0;
  Operand a;
  Operand b;
  Address target = no_address;

  /// For a path: the property that its last key means, if that is asked of an object.
  [[nodiscard]] std::optional<std::uint16_t> property_at_end() const {
    return detail == 0 ? std::nullopt : std::optional<std::uint16_t>(detail - 1);
  }
};

/// What lies ahead of a fiber at an instruction, up to the end of its routine, while no player is there.
enum class Prospect : std::uint8_t {
  /// Something that may be noticed later, or elsewhere.
  matters,
  /// Nothing of the kind, and then the end.
  ends,
  /// Nothing of the kind, and perhaps for ever.
  idles,
};

struct Variable {
  std::string name;
  /// Index of the constant that it starts as.
  std::uint32_t initial = 0;
};

/// A value that each object is given for its script. It is kept among the `self.` variables.
struct ScriptParameter {
  /// Case-folded.
  std::string name;
  std::uint32_t slot = 0;
  bool has_default = false;
};

/// A variable that the host keeps, for all scripts that declare it.
struct SharedVariable {
  /// Index of its `Scope`.
  std::uint16_t scope = 0;
  /// Case-folded, and without the scope.
  std::string name;
  Literal initial;
  Site site;
};

struct Handler {
  /// Case-folded. For a `Trigger`, its directive, a space and its first operand.
  std::string event;
  Address entry = 0;
  /// For each of the event's arguments, the fiber's variables that receive it.
  std::vector<std::vector<std::uint32_t>> receivers;
  Site site;
};

struct Routine {
  std::string name;
  /// The fiber's variables that a call sets and its return puts back: the parameters, then the locals.
  std::vector<std::uint32_t> variables;
  std::size_t parameters = 0;
};

/// What a gloss needs to know of a string that has variables in it.
struct Phrasing {
  gloss::Key key = gloss::Key::none;
  /// Which of its pieces are.
  std::bitset<limits::operands> placeholders;
};

/// A literal that names something outside the script, for the game to check.
struct Mention {
  std::string_view category;
  std::string name;
  Site site;
};

/// A use of one of the host's `Directive`s. A word among its operands is a string, as it was written.
struct Declaration {
  std::string_view directive;
  std::vector<Literal> operands;
  Site site;
};

/// A property that the game declares, where the others are the engine's.
struct Field {
  /// Case-folded.
  std::string name;
  /// What the host knows it by, and where the host kept it when the script was assembled.
  std::string key;
  std::uint16_t slot = 0;
  /// The field to set in its place. Empty if it can be set itself.
  std::string set_through;
};

/// An assembled script. It is immutable, and all zones share it.
struct Program {
  /// What the game calls it.
  std::string name;
  /// Its own, and then those that it includes.
  std::vector<SourceFile> files;
  /// Empty if the script has errors.
  std::vector<Instruction> code;
  QuickCode quick;
  /// For each instruction: as `find_prospects` gives them.
  std::vector<Prospect> prospects;
  /// One for each instruction.
  std::vector<Site> sites;
  std::vector<Operand> arguments;
  std::vector<Literal> constants;
  std::vector<Phrasing> phrasings;
  std::vector<Variable> fiber_variables;
  std::vector<Variable> self_variables;
  /// The `self_variables` that are not `parameters`, by name.
  std::map<std::string, std::uint32_t> self_slots;
  std::vector<ScriptParameter> parameters;
  std::vector<SharedVariable> shared_variables;
  std::uint32_t scratch_registers = reserved_scratch;
  std::optional<Address> main;
  std::vector<Handler> handlers;
  /// For an event that several files handle: a fiber that starts here has a sibling, at the next address.
  std::set<Address> forks;
  /// The first stands for every plain label.
  std::vector<Routine> routines{1};
  std::vector<Mention> mentions;
  std::vector<Declaration> declarations;
  /// Empty unless it was assembled for an editor. It has them even if it has errors.
  std::vector<Occurrence> occurrences;
  /// A property's number goes on into these, past the instruction set's own.
  std::shared_ptr<const std::vector<Field>> fields;
  /// Of the files' paths and text.
  std::size_t fingerprint = 0;

  [[nodiscard]] const Handler* handler(std::string_view event) const {
    const auto found = std::ranges::find(handlers, event, &Handler::event);
    return found == handlers.end() ? nullptr : &*found;
  }

  /// The steps that fetch a statement's operands cost nothing, and fill scratch registers.
  [[nodiscard]] Address start_of_statement(Address own_step) const {
    const auto fetches = [](const Instruction& step) {
      return step.cost == 0 && step.a.bank == Bank::scratch && step.op != Op::set_property &&
             step.op != Op::set_field;
    };
    // So does the one in which `return` sets `result`.
    if (own_step > 0 && code[own_step].op == Op::leave && code[own_step - 1].op == Op::move &&
        code[own_step - 1].cost == 0)
      --own_step;
    while (own_step > 0 && fetches(code[own_step - 1])) --own_step;
    return own_step;
  }

  [[nodiscard]] Location locate(Site site) const { return files[site.file].locate(site.offset); }
  [[nodiscard]] Location locate(Address address) const { return locate(sites[address]); }
};

}  // namespace passerby::script
