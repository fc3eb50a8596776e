#include "bench/builtins/cases.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/unicode.hpp"
#include "script/limits.hpp"

namespace passerby::bench {
namespace {

using script::Descriptor;
using Role = script::Parameter::Role;
using Words = std::vector<std::string>;

/// Cuts at each separator that is in no string, list or record.
Words cut_code(std::string_view code, char separator) {
  Words parts(1);
  int depth = 0;
  bool is_quoted = false;
  for (const char letter : code) {
    is_quoted = is_quoted != (letter == '"');
    if (!is_quoted)
      depth += (letter == '[' || letter == '{' ? 1 : 0) - (letter == ']' || letter == '}' ? 1 : 0);
    if (letter == separator && !is_quoted && depth == 0) {
      parts.emplace_back();
    } else {
      parts.back() += letter;
    }
  }
  for (std::string& part : parts) part = std::string(unicode::trimmed(part));
  std::erase(parts, "");
  return parts;
}

struct Statement {
  const Descriptor* descriptor;
  Words operands;

  [[nodiscard]] std::string text() const {
    return fmt::format("{} {};", descriptor->name, fmt::join(operands, ", "));
  }
};

/// Without their labels, and without directives.
std::vector<Statement> statements_in(std::string_view code, const script::InstructionSet& set) {
  std::vector<Statement> statements;
  for (const std::string& whole : cut_code(code, ';')) {
    const std::string text = cut_code(whole, ':').back();
    const std::size_t space = std::min(text.find(' '), text.size());
    if (const std::optional<std::uint16_t> index = set.find(text.substr(0, space)))
      statements.push_back({&set.instructions()[*index], cut_code(text.substr(space), ',')});
  }
  return statements;
}

bool fits(const Sample& sample, const script::Parameter& parameter) {
  return !sample.name.starts_with("odd") &&
         (parameter.role == Role::input || parameter.role == Role::update) && parameter.category.empty() &&
         parameter.type.value_or(sample.value.type()) == sample.value.type();
}

/// The cases that one statement gives rise to.
class Variations {
 public:
  Variations(std::string prelude, Statement plain, std::vector<Case>& cases)
      : subject_(plain.descriptor->name),
        prelude_(std::move(prelude)),
        plain_(std::move(plain)),
        cases_(cases) {}

  void add_plain() {
    cases_.push_back({.subject = subject_, .prelude = prelude_, .body = plain_.text()});
    if (!prelude_.empty()) cases_.push_back({.subject = subject_, .body = prelude_ + plain_.text()});
    const Descriptor& descriptor = *plain_.descriptor;
    if (descriptor.repeated == 0) return;
    Statement longest = plain_;
    while (longest.operands.size() + descriptor.repeated < script::limits::operands) {
      for (std::size_t added = 0; added < descriptor.repeated; ++added)
        longest.operands.emplace_back(filler_for(descriptor.parameter_at(longest.operands.size())));
    }
    cases_.push_back({.subject = subject_, .prelude = prelude_, .body = longest.text()});
  }

  /// In each place by itself, and then in all at once.
  void add_with(const Sample& sample) {
    std::vector<std::size_t> places;
    for (std::size_t place = 0; place < plain_.operands.size(); ++place) {
      if (fits(sample, plain_.descriptor->parameter_at(place))) places.push_back(place);
    }
    for (const std::size_t place : places) add_with(sample, {place});
    if (places.size() > 1) add_with(sample, places);
  }

 private:
  [[nodiscard]] std::string filler_for(const script::Parameter& parameter) const {
    if (parameter.type == script::Type::record) return plain_.operands.back();
    return parameter.role == Role::label ? "next" : "1";
  }

  void add_with(const Sample& sample, const std::vector<std::size_t>& places) {
    Statement varied = plain_;
    std::string refill;
    for (const std::size_t place : places) {
      const bool is_updated = plain_.descriptor->parameter_at(place).role == Role::update;
      varied.operands[place] = is_updated ? "copy" : sample.name;
      if (is_updated) refill = fmt::format("set copy, {};", sample.name);
    }
    cases_.push_back({.subject = subject_, .prelude = prelude_, .body = refill + varied.text()});
    if (!refill.empty())
      cases_.push_back({.subject = subject_, .prelude = prelude_ + refill, .body = varied.text()});
  }

  std::string subject_;
  std::string prelude_;
  Statement plain_;
  std::vector<Case>& cases_;
};

void derive_from_example(const Descriptor& descriptor, const script::InstructionSet& set,
                         const std::vector<Sample>& samples, std::vector<Case>& cases) {
  // These make no sense without the code round them.
  if (descriptor.op == script::Op::call || descriptor.op == script::Op::leave ||
      descriptor.op == script::Op::branch)
    return;
  std::string prelude;
  for (Statement statement : statements_in(descriptor.example, set)) {
    for (std::size_t place = 0; place < statement.operands.size(); ++place) {
      if (statement.descriptor->parameter_at(place).role == Role::label) statement.operands[place] = "next";
    }
    if (statement.descriptor == &descriptor) {
      Variations variations(prelude, statement, cases);
      variations.add_plain();
      for (const Sample& sample : samples) variations.add_with(sample);
      return;
    }
    if (statement.descriptor->diverts) return;
    if (!statement.descriptor->waits) prelude += statement.text();
  }
}

void derive_from_property(const script::Property& property, std::vector<Case>& cases) {
  const std::string subject = fmt::format("property {}", property.name);
  if (property.name.find('.') != std::string_view::npos)
    return cases.push_back({.subject = subject, .body = fmt::format("set n, {}", property.name)});
  for (const char* prelude : {"set ref, self", "set ref, player", R"(find ref, "apple")"}) {
    cases.push_back({subject, prelude, fmt::format("set n, ref.{}", property.name)});
    for (const char* value : {"some_number", "name_text"}) {
      if (property.set != nullptr)
        cases.push_back({subject, prelude, fmt::format("set ref.{}, {}", property.name, value)});
    }
  }
}

void derive_from_scope(const script::Scope& scope, std::vector<Case>& cases) {
  if (scope.set == nullptr)
    return cases.push_back({.subject = fmt::format("scope {}", scope.name),
                            .body = fmt::format("set n, {}.prices.sword.gold", scope.name),
                            .must_work = true});
  const std::string variable = fmt::format("{}.kept", scope.name);
  for (const bool is_single : {false, true}) {
    const auto add = [&](const std::string& body, const std::string& earlier) {
      cases.push_back({.subject = fmt::format("scope {}", scope.name),
                       .body = body,
                       .earlier = earlier,
                       .declarations = ".var " + variable,
                       .is_single = is_single,
                       .must_work = true});
    };
    add(fmt::format("add {}, 1", variable), "");
    for (const char* value : {"some_number", "saved_text", "saved_list", "saved_record"}) {
      const std::string setting = fmt::format("set {}, {}", variable, value);
      add(setting, "");
      add("set n, " + variable, setting);
    }
  }
}

/// Gives `next` its meaning, and each statement that can fail its `iffail`.
std::string spelt_out(std::string_view code, const script::InstructionSet& set, int& labels) {
  std::string text;
  for (Statement statement : statements_in(code, set)) {
    const std::string next = fmt::format("after_{}", ++labels);
    std::ranges::replace(statement.operands, std::string("next"), next);
    text += fmt::format("{}{}\n{}: ", statement.text(),
                        statement.descriptor->can_fail ? "iffail " + next : "", next);
  }
  return text;
}

}  // namespace

std::vector<std::string> subjects_of(const script::InstructionSet& set) {
  Words subjects;
  for (const Descriptor& each : set.instructions()) subjects.emplace_back(each.name);
  for (const script::Property& each : set.properties())
    subjects.push_back(fmt::format("property {}", each.name));
  for (const script::Scope& each : set.scopes()) subjects.push_back(fmt::format("scope {}", each.name));
  return subjects;
}

std::vector<Case> derive_cases(const script::InstructionSet& set, const std::vector<Sample>& samples) {
  std::vector<Case> cases;
  for (const Descriptor& each : set.instructions()) derive_from_example(each, set, samples, cases);
  for (const script::Property& each : set.properties()) derive_from_property(each, cases);
  for (const script::Scope& each : set.scopes()) derive_from_scope(each, cases);
  return cases;
}

bool uses(const Case& each, const Sample& sample) {
  return (each.prelude + each.body + each.proof + each.earlier).find(sample.name) != std::string::npos;
}

std::string script_for(const Case& each, const script::InstructionSet& set,
                       const std::vector<Sample>& samples) {
  std::string arguments = "turns";
  for (const Sample& sample : samples) arguments += uses(each, sample) ? ", " + sample.name : "";
  std::string text =
      fmt::format(R"(.var n; .var s; .var l; .var ref; .var copy; .var turn; .var world.champion, ""
.on arrive, earlier, {0}; .on talk, talk, {0}; .on chat, chat, {0}; .on ring, ring
{1}
ring: return
earlier: {2}
return
)",
                  arguments, each.declarations, each.earlier);
  int labels = 0;
  for (const auto& [handler, copies] : {std::pair("talk", 1), std::pair("chat", unrolled)}) {
    text += fmt::format("{0}: {1}set turn, 0\n{0}_again: ", handler, spelt_out(each.prelude, set, labels));
    for (int copy = 0; copy < copies; ++copy) text += spelt_out(each.body, set, labels);
    text += fmt::format("add turn, 1; ifless turn, turns, {}_again\n{}\nreturn\n", handler,
                        copies == 1 ? each.proof : "");
  }
  return text + "wrong: return failure\n";
}

}  // namespace passerby::bench
