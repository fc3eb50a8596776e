#include "script/assembler/assembler.hpp"

#include <fmt/core.h>

#include <array>
#include <span>

#include "base/random.hpp"
#include "script/analysis/prospects.hpp"
#include "script/assembler/emitter.hpp"
#include "script/assembler/indexer.hpp"
#include "script/limits.hpp"

namespace passerby::script {
namespace {

/// What authors who come from elsewhere type.
constexpr std::array<std::pair<std::string_view, std::string_view>, 12> other_languages{
    {{"goto", "jump"},
     {"sleep", "wait"},
     {"mes", "say"},
     {"end", "return"},
     {"exit", "return"},
     {"ret", "return"},
     {"close", "farewell"},
     {"if", "ifequal"},
     {"mov", "set"},
     {"cmp", "compare"},
     {"warp", "teleport"},
     {"getitem", "give"}}};

/// In passes, so that a name may be used above its declaration: names, handlers, routines, then code.
class Assembler {
 public:
  Assembler(const InstructionSet& set, const Includer& includer, Diagnostics& diagnostics)
      : set_(set), includer_(includer), diagnostics_(diagnostics) {}

  Program assemble(const ParsedFile& own, Reader reader, std::span<const ParsedFile* const> companions) {
    program_.fields = set_.fields();
    declare_names(own);
    for (const ParsedFile* companion : companions) {
      const auto index = static_cast<std::uint32_t>(std::ranges::find(files_, companion) - files_.begin());
      handlers_.note_companion(index);
      if (index == files_.size()) declare_names(*companion);
    }
    // Without one of its files, most of what else looks wrong is not.
    if (!lacks_a_file_) {
      pass([this](const Statement& statement) { declarations_.salvage(statement); });
      pass([this](const Statement& statement) { declarations_.declare_handlers(statement); });
      const std::vector<Handler> declared = handlers_.all();
      handlers_.settle(diagnostics_);
      declarations_.warn_of_lost_defaults(diagnostics_);
      pass([this](const Statement& statement) { declarations_.declare_routines(statement); });
      addresses_.resize(symbols_.label_count());
      for (std::uint32_t file = 0; file < files_.size(); ++file) lay_out(file);
      places_.check_records(declared, diagnostics_);
    }
    if (reader == Reader::editor) index_names();
    if (error_count() >= limits::errors)
      diagnostics_.error({own.source.path()}, "there are too many errors, so the rest were not looked for");
    if (error_count() > 0) {
      program_.code.clear();
      return std::move(program_);
    }
    resolve_labels();
    if (has_code_ && !is_entered_at_start()) program_.main = 0;
    handlers_.link(addresses_);
    program_.quick = quicken(program_);
    program_.prospects = find_prospects(program_, set_);
    return std::move(program_);
  }

 private:
  [[nodiscard]] std::size_t error_count() const { return diagnostics_.error_count() - errors_before_; }

  template <class Step>
  void each_statement(std::uint32_t file, const Step& step) {
    for (const Statement& statement : files_[file]->statements) {
      if (error_count() >= limits::errors) return;
      symbols_.enter(file);
      diagnostics_.attempt([&] { step(statement); });
    }
  }

  template <class Step>
  void pass(const Step& step) {
    for (std::uint32_t file = 0; file < files_.size(); ++file) each_statement(file, step);
  }

  void index_names() {
    Indexer indexer(set_, symbols_, declarations_, program_);
    for (std::uint32_t file = 0; file < files_.size(); ++file) {
      symbols_.enter(file);
      for (const Statement& statement : files_[file]->statements)
        Diagnostics().attempt([&] { indexer.add(statement); });
    }
  }

  void declare_names(const ParsedFile& parsed) {
    const auto file = static_cast<std::uint32_t>(files_.size());
    files_.push_back(&parsed);
    program_.files.push_back(parsed.source);
    bytes_ += parsed.source.text().size();
    for (const std::string_view part : {std::string_view(parsed.source.path()), parsed.source.text()})
      program_.fingerprint = scramble(program_.fingerprint) ^ std::hash<std::string_view>()(part);
    diagnostics_.add_all(parsed.faults);

    being_read_.push_back(&parsed);
    each_statement(file, [this, file](const Statement& statement) {
      if (statement.word.value != ".include") return declarations_.declare_names(statement);
      const bool lacked = std::exchange(lacks_a_file_, true);
      if (statement.kind == Statement::Kind::broken) return;
      const ParsedFile& included = file_named_by(statement);
      lacks_a_file_ = lacked;
      const auto index = static_cast<std::uint32_t>(std::ranges::find(files_, &included) - files_.begin());
      handlers_.note_include(file, index);
      if (index == files_.size()) declare_names(included);
    });
    handlers_.note_end_of(file);
    being_read_.pop_back();
  }

  const ParsedFile& file_named_by(const Statement& directive) {
    const std::vector<Token>& operands = directive.operands;
    if (operands.size() != 1 || operands[0].kind != Token::Kind::text)
      symbols_.fail(directive.word, R"(write '.include "path/below/scripts"')");
    const Token& name = operands[0];
    const ParsedFile& included =
        includer_(*constants_[constants_.require(name)].text(), program_.locate(symbols_.site(name)));
    const auto cycle = std::ranges::find(being_read_, included.source.path(),
                                         [](const ParsedFile* each) { return each->source.path(); });
    if (cycle != being_read_.end()) {
      std::string chain;
      for (const ParsedFile* each : std::span(cycle, being_read_.end())) chain += each->source.path() + " → ";
      symbols_.fail(name, "this file includes itself: " + chain + included.source.path());
    }
    if (being_read_.size() > limits::include_depth)
      symbols_.fail(name, fmt::format("includes are nested more than {} deep", limits::include_depth));
    if (std::ranges::count(files_, &included) == 0 &&
        bytes_ + included.source.text().size() > limits::script_bytes)
      symbols_.fail(name, fmt::format("a script and all that it includes may have {} MiB at most",
                                      limits::script_bytes >> 20));
    return included;
  }

  void lay_out(std::uint32_t file) {
    previous_ = {};
    at_start_ = true;
    is_in_section_ = false;
    each_statement(file, [this](const Statement& statement) {
      if (statement.kind == Statement::Kind::label) place_label(statement.word);
      if (statement.kind == Statement::Kind::instruction) add_instruction(statement);
      if (statement.kind == Statement::Kind::directive && statement.word.value == ".routine" &&
          !statement.operands.empty())
        std::exchange(is_in_section_, false) ? begin_section(statement.operands[0])
                                             : place_label(statement.operands[0]);
      if (const std::optional<Token> label = declarations_.section_label(statement)) {
        begin_section(*label);
        is_in_section_ = true;
      }
      if (statement.kind == Statement::Kind::broken) {
        previous_ = {};
        at_start_ = false;
      }
    });
    if (file == 0) has_code_ = !program_.code.empty();
    symbols_.enter(file);
    emitter_.append({.op = Op::leave}, {.offset = files_[file]->source.text().size()});
  }

  void begin_section(const Token& label) {
    if (!at_start_ || !program_.code.empty() || starts_with_entry_) emitter_.append({.op = Op::leave}, label);
    previous_ = {};
    place_label(label);
  }

  void place_label(const Token& name) {
    const LabelIndex label = symbols_.label(name);
    addresses_[label] = static_cast<Address>(program_.code.size());
    if (at_start_) symbols_.take_for_a_part();
    const bool is_routine = declarations_.routine_at(label) != 0;
    const bool is_entry = is_routine || declarations_.is_handler(label);
    starts_with_entry_ = starts_with_entry_ || (is_entry && program_.code.empty());
    const bool falls =
        previous_.descriptor != nullptr && (!previous_.descriptor->diverts || previous_.labelled_since);
    previous_.labelled_since = previous_.labelled_since || !is_entry;
    if (is_entry && falls) {
      previous_ = {};
      symbols_.fail(name, fmt::format("the code above falls into the {} '{}'; end it with 'return' or 'jump'",
                                      is_routine ? "routine" : "handler", name.spelling));
    }
  }

  void add_instruction(const Statement& statement) {
    const Previous before = std::exchange(previous_, {});
    const bool is_first = std::exchange(at_start_, false);
    const std::optional<std::uint16_t> instruction = set_.find(statement.word.value);
    if (!instruction) unknown_instruction(statement);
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

  [[noreturn]] void unknown_instruction(const Statement& statement) const {
    const Token& word = statement.word;
    Guess guess = symbols_.guess(word.value);
    for (const Descriptor& each : set_.instructions()) {
      if (set_.find(each.name)) guess.consider(each.name);
    }
    if (!guess.found())
      guess.consider_all(std::array{".const", ".var", ".on", ".include", ".param", ".routine"});
    for (const auto& [theirs, ours] : other_languages) {
      if (word.value == theirs) guess = Guess(ours).consider(ours);
    }
    symbols_.fail(word, fmt::format("unknown instruction '{}'{}", word.spelling, guess.hint()));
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
  }

  /// Whether the first instruction belongs to a handler or a routine.
  [[nodiscard]] bool is_entered_at_start() const {
    return starts_with_entry_ || std::ranges::any_of(program_.code, [](const Instruction& step) {
             return step.op == Op::call && step.a.index == 0;
           });
  }

  /// The last instruction statement. It has no descriptor if it was in error.
  struct Previous {
    const Descriptor* descriptor = nullptr;
    Address address = no_address;
    bool labelled_since = false;
  };

  const InstructionSet& set_;
  const Includer& includer_;
  Diagnostics& diagnostics_;
  std::size_t errors_before_ = diagnostics_.error_count();
  Program program_;
  Symbols symbols_{program_};
  Constants constants_{symbols_, program_};
  Handlers handlers_{set_, symbols_, program_};
  Declarations declarations_{set_, symbols_, constants_, handlers_, program_};
  Places places_{set_, symbols_, declarations_, program_};
  Emitter emitter_{set_, symbols_, constants_, declarations_, places_, program_};

  std::vector<const ParsedFile*> files_;
  /// The chain of includes that is being followed.
  std::vector<const ParsedFile*> being_read_;
  std::size_t bytes_ = 0;
  bool lacks_a_file_ = false;

  std::vector<Address> addresses_;
  Previous previous_;
  bool at_start_ = true;
  bool is_in_section_ = false;
  bool has_code_ = false;
  bool starts_with_entry_ = false;
};

}  // namespace

Program assemble(const ParsedFile& file, const InstructionSet& set, const Includer& includer,
                 Diagnostics& diagnostics, Reader reader, std::span<const ParsedFile* const> companions) {
  return Assembler(set, includer, diagnostics).assemble(file, reader, companions);
}

}  // namespace passerby::script
