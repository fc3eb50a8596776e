#include "script/assembler/msgid.hpp"

#include <algorithm>
#include <map>

#include "base/unicode.hpp"

namespace passerby::script {

std::string msgid_of(const Token& text) {
  std::string msgid;
  std::map<std::string, std::string_view> spellings;
  for (const Token& piece : text.pieces) {
    if (piece.kind == Token::Kind::characters) {
      msgid += gloss::escaped(piece.value);
      continue;
    }
    std::string name(piece.spelling);
    std::ranges::replace(name, '.', '_');
    // `a.b` and `a_b` must stay two.
    while (spellings.try_emplace(name, piece.spelling).first->second != piece.spelling) name += '_';
    msgid += '{' + name + '}';
  }
  return msgid;
}

gloss::Key key_of(const Token& text) {
  const bool has_words = std::ranges::any_of(text.pieces, [](const Token& piece) {
    return piece.kind == Token::Kind::characters && unicode::has_letters(piece.value);
  });
  return has_words ? gloss::key_of(msgid_of(text)) : gloss::Key::none;
}

}  // namespace passerby::script
