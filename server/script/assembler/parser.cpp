#include "script/assembler/parser.hpp"

#include <fmt/core.h>

#include <utility>

#include "script/assembler/lexer.hpp"
#include "script/limits.hpp"

namespace passerby::script {
namespace {

class Parser {
 public:
  explicit Parser(const SourceFile& source) : source_(source), lexer_(source) {}

  std::vector<Statement> statements(Diagnostics& diagnostics) {
    std::vector<Statement> all;
    while (next_.kind != Token::Kind::file_end && diagnostics.error_count() < limits::errors) {
      Statement statement;
      const bool understood = diagnostics.attempt([&] { at_statement_end() ? advance() : read(statement); });
      if (!understood) {
        statement.kind = Statement::Kind::broken;
        skip_statement();
      }
      if (!understood || statement.kind != Statement::Kind::broken) all.push_back(std::move(statement));
    }
    return all;
  }

 private:
  void advance() {
    // If the lexer throws, it has skipped to the line's end, and so have we.
    next_ = {.kind = Token::Kind::line_end};
    next_ = lexer_.next();
  }

  [[nodiscard]] bool at_statement_end() const {
    return next_.kind == Token::Kind::semicolon || next_.kind == Token::Kind::line_end ||
           next_.kind == Token::Kind::file_end;
  }

  void skip_statement() {
    open_lists_ = 0;
    Diagnostics one_error_is_enough;
    while (!at_statement_end()) one_error_is_enough.attempt([&] { advance(); });
  }

  [[noreturn]] void expected(std::string_view what) const {
    std::string found = "'" + unicode::printable(next_.spelling) + "'";
    if (next_.kind == Token::Kind::line_end) found = "the end of the line";
    if (next_.kind == Token::Kind::file_end) found = "the end of the file";
    throw SourceError(source_.locate(next_.offset), fmt::format("expected {}, and found {}", what, found));
  }

  /// If it throws, the statement holds what was read so far.
  void read(Statement& statement) {
    if (next_.kind != Token::Kind::word && next_.kind != Token::Kind::directive)
      expected("an instruction or a label");
    const bool is_directive = next_.kind == Token::Kind::directive;
    statement = {is_directive ? Statement::Kind::directive : Statement::Kind::instruction, std::move(next_)};
    advance();
    if (!is_directive && next_.kind == Token::Kind::colon) {
      // The colon ends the statement. The label then stands even if what follows is broken.
      next_.kind = Token::Kind::semicolon;
      statement.kind = Statement::Kind::label;
    } else if (!at_statement_end()) {
      read_operands(statement.operands);
    }
  }

  void read_operands(std::vector<Token>& all) {
    while (true) {
      if (all.size() == limits::operands) expected(fmt::format("{} operands at most", limits::operands));
      all.push_back(operand());
      advance();
      if (at_statement_end()) return;
      if (next_.kind != Token::Kind::comma) expected("',' or ';'");
      advance_past_line_ends();
    }
  }

  void advance_past_line_ends() {
    advance();
    while (next_.kind == Token::Kind::line_end && !declaration_follows()) advance();
  }

  /// A label or a directive is no operand, so a statement that was left unfinished must not swallow it.
  [[nodiscard]] bool declaration_follows() const {
    Lexer ahead = lexer_;
    bool follows = false;
    Diagnostics().attempt([&] {
      const Token::Kind first = ahead.next().kind;
      follows = first == Token::Kind::directive ||
                (first == Token::Kind::word && ahead.next().kind == Token::Kind::colon);
    });
    return follows;
  }

  /// It leaves `next_` on the operand's last token.
  Token operand() {
    if (next_.kind == Token::Kind::open_bracket) return list();
    if (next_.kind != Token::Kind::word && next_.kind != Token::Kind::number &&
        next_.kind != Token::Kind::text)
      expected("a name, a number, a string or a list");
    return std::exchange(next_, {.kind = next_.kind});
  }

  Token list() {
    Token token{.kind = Token::Kind::list, .offset = next_.offset, .spelling = next_.spelling};
    if (++open_lists_ > limits::list_depth)
      throw SourceError(source_.locate(token.offset),
                        fmt::format("lists may be nested {} deep at most", limits::list_depth));
    for (advance_past_line_ends(); next_.kind != Token::Kind::close_bracket;) {
      token.pieces.push_back(operand());
      advance_past_line_ends();
      if (next_.kind == Token::Kind::comma) {
        advance_past_line_ends();
      } else if (next_.kind != Token::Kind::close_bracket) {
        expected("',' or ']'");
      }
    }
    --open_lists_;
    return token;
  }

  const SourceFile& source_;
  Lexer lexer_;
  Token next_{.kind = Token::Kind::line_end};
  std::size_t open_lists_ = 0;
};

}  // namespace

ParsedFile parse(const SourceFile& source) {
  ParsedFile parsed{source};
  parsed.statements = Parser(source).statements(parsed.faults);
  return parsed;
}

}  // namespace passerby::script
