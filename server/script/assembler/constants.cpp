#include "script/assembler/constants.hpp"

#include <fmt/core.h>

#include "base/unicode.hpp"
#include "script/assembler/msgid.hpp"
#include "script/limits.hpp"

namespace passerby::script {

namespace {

/// One that has constants in it is still the line that it was written as.
Literal text_of(const Token& token, const Literal::Elements& parts) {
  std::string text;
  gloss::Writer gloss;
  gloss.begin(key_of(token));
  for (std::size_t index = 0; index < parts.size(); ++index) {
    const Literal& part = parts[index];
    const std::string shown = part.text() != nullptr ? *part.text() : part.spelling();
    const std::string_view usual = part.integer() != nullptr ? gloss::of_number : gloss::of_line;
    if (token.pieces[index].kind == Token::Kind::word)
      gloss.add(text.size(), {shown, part.gloss ? *part.gloss : usual});
    text += shown;
  }
  return Literal::of({text, gloss.finish()});
}

}  // namespace

Constants::Constants(const Symbols& symbols, Program& program) : symbols_(symbols), program_(program) {
  intern(0);
}

std::optional<Operand> Constants::evaluate(const Token& token) {
  if (token.kind == Token::Kind::number) return intern(token.number);
  if (token.kind == Token::Kind::characters) return intern(token.value);
  if (token.kind == Token::Kind::word) {
    const std::optional<Operand> declared = symbols_.find(token);
    return declared && declared->bank == Bank::constant ? declared : std::nullopt;
  }
  std::optional<Literal> whole = assemble_pieces(token);
  if (!whole) return std::nullopt;
  if (const std::string excess = whole->excess(); !excess.empty()) symbols_.fail(token, excess);
  return intern(std::move(*whole));
}

Operand Constants::require(const Token& token) {
  const std::optional<Operand> value = evaluate(token);
  if (!value)
    symbols_.fail(token, "expected a number, a string, a list, a record, or a constant declared above");
  return *value;
}

std::string Constants::event(const Token& token) {
  if (token.kind == Token::Kind::word) return token.value;
  const std::optional<Operand> text = token.kind == Token::Kind::text ? evaluate(token) : std::nullopt;
  if (!text) symbols_.fail(token, "an event is named by a word or a fixed string");
  return unicode::fold(*(*this)[*text].text());
}

Operand Constants::intern(Literal literal) {
  auto index = static_cast<std::uint32_t>(program_.constants.size());
  if (literal.integer() != nullptr) index = integers_.try_emplace(*literal.integer(), index).first->second;
  if (literal.text() != nullptr)
    index = texts_.try_emplace({*literal.text(), literal.gloss ? *literal.gloss : ""}, index).first->second;
  if (index == program_.constants.size()) program_.constants.push_back(std::move(literal));
  return {Bank::constant, index};
}

std::optional<Literal> Constants::assemble_pieces(const Token& token) {
  Literal::Elements parts;
  for (const Token& piece : token.pieces) {
    if (piece.kind == Token::Kind::number || piece.kind == Token::Kind::characters) {
      parts.push_back(piece.kind == Token::Kind::number ? Literal(piece.number) : Literal(piece.value));
      continue;
    }
    const std::optional<Operand> part = evaluate(piece);
    if (!part) return std::nullopt;
    if (bytes_copied_ > limits::constant_bytes ||
        (bytes_copied_ += (*this)[*part].bytes()) > limits::constant_bytes)
      symbols_.fail(token, fmt::format("a script's constants may come to {} MiB at most",
                                       limits::constant_bytes >> 20));
    parts.push_back((*this)[*part]);
  }
  if (token.kind == Token::Kind::list) return parts;
  if (token.kind == Token::Kind::record) {
    Literal::Fields fields;
    for (std::size_t index = 0; index < parts.size(); index += 2)
      fields.emplace(*parts[index].text(), std::move(parts[index + 1]));
    return fields;
  }
  return text_of(token, parts);
}

}  // namespace passerby::script
