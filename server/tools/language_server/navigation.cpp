#include <fmt/core.h>

#include "base/unicode.hpp"
#include "content/scripts.hpp"
#include "script/assembler/roles.hpp"
#include "tools/language_server/features.hpp"
#include "tools/language_server/help.hpp"

namespace passerby::tools::lsp {

namespace {

using script::Statement;

/// The token that the cursor is in or just behind.
struct Spot {
  const Statement* statement = nullptr;
  const script::Token* token = nullptr;
  /// Nothing for the statement's first word.
  std::optional<script::Parameter> role;

  /// Of a string that has no variables in it.
  [[nodiscard]] std::string text() const {
    return token->kind == script::Token::Kind::text && token->pieces.size() == 1 ? token->pieces[0].value
                                                                                 : "";
  }
};

const script::Token* token_at(const script::Token& token, std::size_t offset) {
  for (const script::Token& piece : token.pieces) {
    const script::Token* inner =
        piece.kind == script::Token::Kind::characters ? nullptr : token_at(piece, offset);
    if (inner != nullptr) return inner;
  }
  return offset >= token.offset && offset <= token.offset + token.spelling.size() ? &token : nullptr;
}

Spot spot_in(const script::ParsedFile& parsed, const Subject& subject) {
  for (const Statement& statement : parsed.statements) {
    if (token_at(statement.word, subject.offset) != nullptr) return {&statement, &statement.word};
    for (std::size_t index = 0; index < statement.operands.size(); ++index) {
      if (const script::Token* token = token_at(statement.operands[index], subject.offset))
        return {&statement, token, script::role_of(statement, index, subject.language())};
    }
  }
  return {};
}

std::string_view line_at(const Location& place) {
  const std::string_view text = place.text ? std::string_view(*place.text) : "";
  const std::size_t start = text.substr(0, place.offset).rfind('\n') + 1;
  return unicode::trimmed(text.substr(start, text.find('\n', start) - start));
}

std::string excerpt_of(const Location& place) {
  return fmt::format("{}\n{}:{}", line_at(place).empty() ? "" : code_block(line_at(place)),
                     std::filesystem::path(place.path).filename().string(), place.position.line);
}

std::string help_for_word(const Spot& spot, const script::InstructionSet& language) {
  const std::string& word = spot.token->value;
  if (!spot.role) {
    for (const DirectiveHelp& directive : directives_of(language)) {
      if (directive.name == word) return help_for(directive);
    }
    const std::optional<std::uint16_t> instruction = language.find(word);
    return instruction ? help_for(language.instructions()[*instruction]) : "";
  }
  if (spot.token->kind != script::Token::Kind::word) return "";
  if (spot.role->role == script::Parameter::Role::event)
    return language.find_event(word) == nullptr ? "" : help_for(*language.find_event(word));
  std::optional<std::uint16_t> property = language.find_property(word);
  if (!property) property = language.find_property(word.substr(word.rfind('.') + 1));
  if (!property) return "";
  return *property < language.properties().size() ? std::string(language.properties()[*property].summary)
                                                  : "A stat.";
}

std::optional<Location> file_included_as(const std::string& name, const Subject& subject) {
  const std::filesystem::path includer = subject.file.path();
  const auto scripts = content::scripts_folder_above(includer).value_or(includer.parent_path());
  for (const std::filesystem::path& file : content::places_to_include(name, scripts, includer)) {
    if (!subject.project.programs_with(file).empty()) return Location{file};
  }
  return std::nullopt;
}

std::optional<Location> what_is_mentioned(const Spot& spot, const Subject& subject) {
  if (!spot.role || spot.text().empty()) return std::nullopt;
  if (spot.statement->word.value == ".include") return file_included_as(spot.text(), subject);
  return subject.project.definition_of(spot.role->category, spot.text());
}

}  // namespace

Json hover(const Subject& subject) {
  const script::ParsedFile parsed = script::parse(subject.file);
  const Spot spot = spot_in(parsed, subject);
  if (spot.token == nullptr) return nullptr;
  const std::vector<Name> names = subject.project.names_at(subject.file.path(), subject.offset);
  const std::optional<Location> source =
      names.empty() ? what_is_mentioned(spot, subject) : names.front().declaration();
  const std::string help = source ? excerpt_of(*source) : help_for_word(spot, subject.language());
  if (help.empty()) return nullptr;
  return {{"contents", {{"kind", "markdown"}, {"value", help}}},
          {"range", range_at(subject.file.locate(spot.token->offset), spot.token->spelling.size())}};
}

Json definition(const Subject& subject) {
  std::set<Json> places;
  for (const Name& name : subject.project.names_at(subject.file.path(), subject.offset))
    places.insert(location_at(name.declaration(), name.occurrence->spelling.size()));
  const script::ParsedFile parsed = script::parse(subject.file);
  if (const std::optional<Location> mentioned = what_is_mentioned(spot_in(parsed, subject), subject);
      mentioned && places.empty())
    places.insert(location_at(*mentioned, 0));
  return places;
}

Json references(const Subject& subject) {
  const bool wants_declarations = subject.parameters.at("context").value("includeDeclaration", true);
  Json places = Json::array();
  for (const Name& name :
       subject.project.namesakes_of(subject.project.names_at(subject.file.path(), subject.offset))) {
    if (wants_declarations || !name.is_declaration())
      places.push_back(location_at(name.location(), name.occurrence->spelling.size()));
  }
  return places;
}

Json outline(const Subject& subject) {
  // As the protocol numbers them.
  enum class Symbol : std::uint8_t {
    method = 6,
    property = 7,
    function = 12,
    variable = 13,
    constant = 14,
    event = 24
  };
  const std::map<std::string_view, Symbol> kinds{{".routine", Symbol::function},
                                                 {".var", Symbol::variable},
                                                 {".const", Symbol::constant},
                                                 {".param", Symbol::property}};
  const script::ParsedFile parsed = script::parse(subject.file);
  Json symbols = Json::array();
  for (const Statement& statement : parsed.statements) {
    const std::string& word = statement.word.value;
    const bool is_label = statement.kind == Statement::Kind::label;
    const bool is_handler =
        word == ".on" || (word.starts_with('.') && subject.language().find_event(word) != nullptr);
    if (!is_label && (statement.operands.empty() || (!is_handler && !kinds.contains(word)))) continue;
    const script::Token& name = is_label ? statement.word : statement.operands[0];
    const Json range = range_at(subject.file.locate(name.offset), name.spelling.size());
    Symbol kind = is_label ? Symbol::method : Symbol::event;
    if (kinds.contains(word)) kind = kinds.at(word);
    symbols.push_back({{"name", name.spelling},
                       {"detail", is_label ? "" : word},
                       {"kind", kind},
                       {"range", range},
                       {"selectionRange", range}});
  }
  return symbols;
}

}  // namespace passerby::tools::lsp
