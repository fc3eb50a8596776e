#pragma once

#include <string>

#include "base/source_file.hpp"
#include "base/unicode.hpp"
#include "script/assembler/token.hpp"

namespace passerby::script {

/// Cuts a script into tokens.
class Lexer {
 public:
  explicit Lexer(const SourceFile& source) : source_(source), text_(source.text()) {}

  /// Throws `SourceError` at what cannot be a token, having skipped the rest of that line.
  Token next();

 private:
  [[nodiscard]] char peek(std::size_t ahead = 0) const;
  [[nodiscard]] bool at_line_end() const;
  unicode::CodePoint code_point();
  Token finish(Token::Kind kind, std::size_t start) const;
  [[noreturn]] void fail(std::size_t offset, const std::string& message);
  [[noreturn]] void fail_for_open_string(std::size_t start);

  void skip_line();
  void skip_blanks();
  void skip_identifier();
  Token word(Token::Kind kind);
  Token number();
  Token text();
  Token placeholder();
  char escape();

  const SourceFile& source_;
  std::string_view text_;
  std::size_t offset_ = 0;
};

}  // namespace passerby::script
