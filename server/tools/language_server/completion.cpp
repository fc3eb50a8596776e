#include <fmt/core.h>
#include "base/unicode.hpp"
#include "script/assembler/roles.hpp"
#include "tools/language_server/features.hpp"
#include "tools/language_server/help.hpp"
#include "tools/language_server/typing.hpp"

namespace passerby::tools::lsp {

namespace {

using script::Occurrence;
using script::Token;

/// As the protocol numbers them.
enum class ItemKind : std::uint8_t {
  function = 3,
  variable = 6,
  property = 10,
  value = 12,
  keyword = 14,
  reference = 18,
  constant = 21,
  event = 23
};

class Suggestions {
 public:
  Suggestions(const Subject& subject, const Typing& typing)
      : subject_(subject),
        typing_(typing),
        start_(typing.token.offset + (is_in_string() ? 1 : 0)),
        range_(range_at(subject.file.locate(start_), subject.offset - start_)) {}

  Json list() && {
    if (!typing_.operand) {
      add_statements();
    } else {
      add_operands(*typing_.operand);
    }
    return std::move(items_);
  }

 private:
  [[nodiscard]] bool is_in_string() const { return typing_.token.kind == Token::Kind::text; }
  [[nodiscard]] std::string_view typed() const {
    return subject_.file.text().substr(start_, subject_.offset - start_);
  }

  void add(std::string_view text, ItemKind kind, const std::string& help = "") {
    if (!offered_.insert(unicode::fold(text)).second) return;
    items_.push_back({{"label", text}, {"kind", kind}, {"textEdit", {{"range", range_}, {"newText", text}}}});
    if (!help.empty()) items_.back()["documentation"] = {{"kind", "markdown"}, {"value", help}};
  }

  void add_statements() {
    const script::InstructionSet& language = subject_.language();
    for (const DirectiveHelp& directive : directives_of(language))
      add(directive.name, ItemKind::keyword, help_for(directive));
    if (typed().starts_with('.')) return;
    for (const script::Descriptor& each : language.instructions()) {
      const std::optional<std::uint16_t> present = language.find(each.name);
      if (present) add(each.name, ItemKind::function, help_for(language.instructions()[*present]));
    }
  }

  void add_operands(std::size_t operand) {
    using Role = script::Parameter::Role;
    const script::Parameter wanted = script::role_of(typing_.statement(), operand, subject_.language());
    const bool is_whole_operand = typing_.token.offset == typing_.statement().operands.back().offset;
    const std::string quote = is_in_string() ? "" : "\"";
    for (const std::string& key :
         subject_.project.keys_of(is_whole_operand || is_in_string() ? wanted.category : ""))
      add(fmt::format("{0}{1}{0}", quote, key), ItemKind::value);
    if (is_in_string()) return;
    if (wanted.role == Role::event && is_whole_operand) return add_events();
    if (wanted.role == Role::label) add_declared(true);
    // A condition's first operand may turn out to be its only one.
    if (wanted.role == Role::label && (operand > 0 || !takes_several())) return;
    add_declared(false);
    typed().starts_with("data.") ? add_data() : add_properties();
  }

  void add_data() {
    const std::string owner(typed().substr(0, typed().rfind('.') + 1));
    const auto add_keys = [&](const auto& entries) {
      for (const auto& [key, value] : entries) add(owner + key, ItemKind::property);
    };
    const sim::ByName<sim::DataFile>& files = subject_.project.content().data;
    const std::string_view path = std::string_view(owner).substr(owner.find('.') + 1);
    if (path.empty()) return add_keys(files);
    const sim::DataPath walk(files, path);
    if (walk.found == nullptr) return;
    if (walk.found->fields() != nullptr) add_keys(*walk.found->fields());
    if (walk.found == &walk.file->value) add_keys(walk.file->rows_by_key);
  }

  [[nodiscard]] bool takes_several() const {
    const auto instruction = subject_.language().find(typing_.statement().word.value);
    return instruction && subject_.language().instructions()[*instruction].op == script::Op::branch_on;
  }

  void add_events() {
    for (const script::Event& event : subject_.language().events()) {
      if (!event.name.starts_with('.') && typing_.statement().word.kind == Token::Kind::directive &&
          subject_.language().find_event(typing_.statement().word.value) == nullptr)
        add(event.name, ItemKind::event, help_for(event));
    }
    for (const std::string& handled : subject_.project.content().handled_events) {
      if (!handled.starts_with('.') && subject_.language().find_event(handled) == nullptr)
        add(handled, ItemKind::event);
    }
  }

  void add_declared(bool wants_labels) {
    const std::vector<const script::Program*> programs = subject_.project.programs_with(subject_.file.path());
    if (programs.empty()) return;
    for (const Occurrence& each : programs.front()->occurrences) {
      const bool is_label = each.kind == Occurrence::Kind::label || each.kind == Occurrence::Kind::routine;
      const bool is_known = !each.known_until ||
                            (each.site.file == 0 && each.site.offset < start_ && start_ < *each.known_until);
      if (each.site != each.declaration || is_label != wants_labels || !is_known) continue;
      if (is_label) {
        add(each.spelling, ItemKind::reference);
      } else {
        add(each.spelling, each.kind == Occurrence::Kind::constant ? ItemKind::constant : ItemKind::variable);
      }
    }
  }

  void add_properties() {
    for (const char* word : {"self", "player", "result", "data"}) add(word, ItemKind::keyword);
    const std::string owner(typed().substr(0, typed().rfind('.') + 1));
    for (const script::Field& field : *subject_.language().fields())
      add(owner + field.name, ItemKind::property);
    for (const script::Property& property : subject_.language().properties()) {
      const bool has_own_dot = property.name.find('.') != std::string_view::npos;
      add((has_own_dot ? "" : owner) + std::string(property.name), ItemKind::property,
          std::string(property.summary));
    }
  }

  const Subject& subject_;
  const Typing& typing_;
  std::size_t start_;
  Json range_;
  Json items_ = Json::array();
  std::set<std::string> offered_;
};

}  // namespace

Json completion(const Subject& subject) {
  const std::optional<Typing> typing = typing_at(subject.file, subject.offset);
  return typing ? Suggestions(subject, *typing).list() : Json::array();
}

}  // namespace passerby::tools::lsp
