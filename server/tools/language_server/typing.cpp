#include "tools/language_server/typing.hpp"

namespace passerby::tools::lsp {
namespace {

using script::Token;

const Token& innermost(const Token& token) {
  const bool goes_on =
      !token.pieces.empty() && (token.kind == Token::Kind::list || token.kind == Token::Kind::record ||
                                token.pieces.back().kind == Token::Kind::word);
  return goes_on ? innermost(token.pieces.back()) : token;
}

}  // namespace

std::optional<Typing> typing_at(const SourceFile& file, std::size_t cursor) {
  for (const char* ending : {"x", "x\"", "x}\"", "x]", "x\"]", "x]]", "x}", "x]}", "x}]", "x}}"}) {
    Typing typing{script::parse(SourceFile("", std::string(file.text().substr(0, cursor)) + ending))};
    if (typing.parsed.statements.empty() || typing.statement().kind == script::Statement::Kind::broken)
      continue;
    const std::vector<Token>& operands = typing.statement().operands;
    typing.token = operands.empty() ? typing.statement().word : innermost(operands.back());
    if (!operands.empty()) typing.operand = operands.size() - 1;
    if (typing.token.offset + typing.token.spelling.size() > cursor) return typing;
  }
  return std::nullopt;
}

}  // namespace passerby::tools::lsp
