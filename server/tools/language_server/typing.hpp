#pragma once

#include <optional>

#include "script/assembler/parser.hpp"

namespace passerby::tools::lsp {

/// The text up to the cursor, with a letter added and whatever is open closed, so that the parser can say
/// what is being typed.
struct Typing {
  script::ParsedFile parsed;
  /// The word or the string that the cursor is in.
  script::Token token;
  /// Nothing for a statement's first word.
  std::optional<std::size_t> operand;

  [[nodiscard]] const script::Statement& statement() const { return parsed.statements.back(); }
};

/// Nothing in a comment or a number.
std::optional<Typing> typing_at(const SourceFile& file, std::size_t cursor);

}  // namespace passerby::tools::lsp
