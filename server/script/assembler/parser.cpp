#include "script/assembler/parser.hpp"

#include <fmt/core.h>

#include <utility>

#include <set>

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
    open_lists_ = open_records_ = 0;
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
                (first == Token::Kind::word && open_records_ == 0 && ahead.next().kind == Token::Kind::colon);
    });
    return follows;
  }

  /// It leaves `next_` on the operand's last token.
  Token operand() {
    if (next_.kind == Token::Kind::open_bracket) return list();
    if (next_.kind == Token::Kind::open_brace) return record();
    if (next_.kind != Token::Kind::word && next_.kind != Token::Kind::number &&
        next_.kind != Token::Kind::text)
      expected("a name, a number, a string, a list or a record");
    return std::exchange(next_, {.kind = next_.kind});
  }

  Token list() {
    return enclosed(Token::Kind::list, Token::Kind::close_bracket, "',' or ']'",
                    [this](std::vector<Token>& pieces) { pieces.push_back(operand()); });
  }

  Token record() {
    std::set<std::string> keys;
    ++open_records_;
    Token token = enclosed(
        Token::Kind::record, Token::Kind::close_brace, "',' or '}'", [&](std::vector<Token>& pieces) {
          pieces.push_back(key());
          if (!keys.insert(pieces.back().value).second)
            throw SourceError(source_.locate(pieces.back().offset), "the record has this field already");
          advance();
          if (next_.kind != Token::Kind::colon) expected("':' after the field's name");
          advance_past_line_ends();
          pieces.push_back(operand());
        });
    --open_records_;
    return token;
  }

  [[nodiscard]] Token key() const {
    const bool is_word =
        next_.kind == Token::Kind::word && next_.spelling.find('.') == std::string_view::npos;
    const bool is_fixed_text = next_.kind == Token::Kind::text && next_.pieces.size() <= 1 &&
                               (next_.pieces.empty() || next_.pieces[0].kind == Token::Kind::characters);
    if (!is_word && !is_fixed_text) expected("a field's name, as a word without dots or a fixed string");
    Token token{Token::Kind::characters, next_.offset, next_.spelling};
    if (is_word) token.value = next_.spelling;
    if (!next_.pieces.empty()) token.value = next_.pieces[0].value;
    return token;
  }

  template <class Reader>
  Token enclosed(Token::Kind kind, Token::Kind closer, std::string_view ways_on, const Reader& read_entry) {
    Token token{.kind = kind, .offset = next_.offset, .spelling = next_.spelling};
    if (++open_lists_ > limits::list_depth)
      throw SourceError(source_.locate(token.offset),
                        fmt::format("lists may be nested {} deep at most", limits::list_depth));
    for (advance_past_line_ends(); next_.kind != closer;) {
      read_entry(token.pieces);
      advance_past_line_ends();
      if (next_.kind == Token::Kind::comma) {
        advance_past_line_ends();
      } else if (next_.kind != closer) {
        expected(ways_on);
      }
    }
    --open_lists_;
    return token;
  }

  const SourceFile& source_;
  Lexer lexer_;
  Token next_{.kind = Token::Kind::line_end};
  /// Records count among the first.
  std::size_t open_lists_ = 0;
  std::size_t open_records_ = 0;
};

}  // namespace

ParsedFile parse(const SourceFile& source) {
  ParsedFile parsed{source};
  parsed.statements = Parser(source).statements(parsed.faults);
  return parsed;
}

}  // namespace passerby::script
