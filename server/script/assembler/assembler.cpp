#include "script/assembler/assembler.hpp"

#include <fmt/core.h>

#include <set>

#include "script/assembler/emitter.hpp"
#include "script/assembler/parser.hpp"
#include "script/assembler/symbols.hpp"

namespace passerby::script {
namespace {

using Kind = Statement::Kind;

/// Three passes, so that a name may be used above its declaration: names, handlers, then code.
class Assembler {
 public:
  Assembler(const SourceFile& source, const InstructionSet& set, Diagnostics& diagnostics)
      : source_(source), set_(set), diagnostics_(diagnostics) {}

  Program assemble() {
    const std::size_t errors_before = diagnostics_.count(Severity::error);
    const std::vector<Statement> statements = parse(source_, diagnostics_);
    const auto pass = [&](void (Assembler::*step)(const Statement&)) {
      for (const Statement& statement : statements) diagnostics_.attempt([&] { (this->*step)(statement); });
    };
    pass(&Assembler::declare_name);
    for (const Statement& statement : statements) salvage_name(statement);
    pass(&Assembler::declare_handler);
    addresses_.resize(symbols_.label_count());
    pass(&Assembler::lay_out);
    if (diagnostics_.count(Severity::error) > errors_before)
      return {.path = program_.path, .mentions = program_.mentions};

    const bool has_code = !program_.code.empty();
    emitter_.append({.op = Op::leave}, source_.text().size());
    resolve_labels();
    if (has_code && !is_entered_at(0)) program_.main = 0;
    return std::move(program_);
  }

 private:
  void declare_name(const Statement& statement) {
    const Token& word = statement.word;
    if (statement.kind == Kind::label) symbols_.declare_label(word);
    if (statement.kind != Kind::directive || word.value == ".on") return;
    if (word.value == ".const") {
      symbols_.declare_constant(statement);
    } else if (word.value == ".var") {
      symbols_.declare_variable(statement);
    } else {
      symbols_.fail(word,
                    fmt::format("unknown directive '{}'; there are .const, .var and .on", word.spelling));
    }
  }

  /// Declares what a broken statement was probably meant to, such as a label with a full-width colon.
  void salvage_name(const Statement& statement) {
    if (statement.kind != Kind::broken) return;
    const Token& word = statement.word;
    Diagnostics().attempt([&] {
      if (word.kind == Token::Kind::word && statement.operands.empty()) symbols_.declare_label(word);
      if ((word.value == ".var" || word.value == ".const") && !statement.operands.empty()) {
        symbols_.declare_variable({.operands = {statement.operands.front()}});
      }
    });
  }

  void declare_handler(const Statement& statement) {
    if (statement.kind != Kind::directive || statement.word.value != ".on") return;
    const std::vector<Token>& operands = statement.operands;
    if (operands.size() < 2) symbols_.fail(statement.word, "write '.on event, label[, variable, …]'");
    Handler handler{symbols_.event(operands[0]), symbols_.label(operands[1])};
    if (!events_.insert(handler.event).second) {
      symbols_.fail(operands[0], fmt::format("the event '{}' already has a handler", handler.event));
    }
    for (const Token& name : std::span(operands).subspan(2)) {
      const std::optional<Operand> variable = symbols_.find(name.value);
      if (!variable || variable->bank != Bank::fiber) {
        symbols_.fail(name, "an event's arguments go to variables declared as '.var name'");
      }
      handler.parameters.push_back(variable->index);
    }
    handler_labels_.insert(handler.entry);
    program_.handlers.push_back(std::move(handler));
  }

  void lay_out(const Statement& statement) {
    if (statement.kind == Kind::label) place_label(statement.word);
    if (statement.kind == Kind::instruction) add_instruction(statement);
    if (statement.kind == Kind::broken) {
      previous_ = {};
      at_start_ = false;
    }
  }

  void place_label(const Token& name) {
    const LabelIndex label = symbols_.label(name);
    addresses_[label] = static_cast<Address>(program_.code.size());
    const bool is_handler = handler_labels_.contains(label);
    const bool falls =
        previous_.descriptor != nullptr && (!previous_.descriptor->diverts || previous_.labelled_since);
    previous_.labelled_since = previous_.labelled_since || !is_handler;
    if (is_handler && falls) {
      previous_ = {};
      symbols_.fail(name,
                    fmt::format("the code above falls into the handler '{}'; end it with 'return' or 'jump'",
                                name.spelling));
    }
  }

  void add_instruction(const Statement& statement) {
    const Previous before = std::exchange(previous_, {});
    const bool is_first = std::exchange(at_start_, false);
    const std::optional<std::uint16_t> instruction = set_.find(statement.word.value);
    if (!instruction) {
      symbols_.fail(statement.word, fmt::format("unknown instruction '{}'", statement.word.spelling));
    }
    const Descriptor& descriptor = set_.instructions()[*instruction];
    if (descriptor.name != "iffail") {
      previous_ = {&descriptor, emitter_.emit(statement, *instruction)};
      return;
    }
    // `iffail` is no step of its own. It tells the step before it where to go.
    if (statement.operands.size() != 1) symbols_.fail(statement.word, "write 'iffail label'");
    const LabelIndex label = symbols_.label(statement.operands[0]);
    if (before.descriptor == nullptr && !is_first) return;
    if (is_first || !before.descriptor->can_fail || before.labelled_since) {
      symbols_.fail(statement.word, "'iffail' must directly follow an instruction that can fail");
    }
    program_.code[before.address].target = label;
    previous_ = {&descriptor};
  }

  void resolve_labels() {
    const auto resolve = [&](Operand& operand) {
      if (operand.bank == Bank::code) operand = {Bank::code, addresses_[operand.index]};
    };
    for (Instruction& step : program_.code) {
      if (step.target != no_address) step.target = addresses_[step.target];
      resolve(step.a);
    }
    for (Operand& argument : program_.arguments) resolve(argument);
    for (Handler& handler : program_.handlers) handler.entry = addresses_[handler.entry];
  }

  /// Whether a handler or a routine starts there.
  [[nodiscard]] bool is_entered_at(Address address) const {
    const auto calls = [&](const Instruction& step) {
      return step.op == Op::call && step.a.index == address;
    };
    return std::ranges::count(program_.handlers, address, &Handler::entry) > 0 ||
           std::ranges::any_of(program_.code, calls);
  }

  /// The last instruction statement. It has no descriptor if it was in error.
  struct Previous {
    const Descriptor* descriptor = nullptr;
    Address address = no_address;
    bool labelled_since = false;
  };

  const SourceFile& source_;
  const InstructionSet& set_;
  Diagnostics& diagnostics_;
  Program program_{.path = source_.path()};
  Symbols symbols_{source_, set_, program_};
  Emitter emitter_{source_, set_, symbols_, program_};
  std::vector<Address> addresses_;
  std::set<std::string> events_;
  std::set<LabelIndex> handler_labels_;
  Previous previous_;
  bool at_start_ = true;
};

}  // namespace

Program assemble(const SourceFile& source, const InstructionSet& set, Diagnostics& diagnostics) {
  return Assembler(source, set, diagnostics).assemble();
}

}  // namespace passerby::script
