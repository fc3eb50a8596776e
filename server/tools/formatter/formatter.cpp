#include "tools/formatter/formatter.hpp"

#include <algorithm>
#include <utility>

#include "base/unicode.hpp"
#include "script/assembler/lexer.hpp"
#include "script/assembler/parser.hpp"

namespace passerby::tools {

namespace {

using script::Token;

constexpr std::size_t section_margin = 8;
/// A longer label pushes only its own line out.
constexpr std::size_t widest_margin = 16;

struct SourceLine {
  std::vector<Token> tokens;
  std::string_view comment;
  bool is_indented = false;
  /// Of a list or a record, where a colon follows a key and no label.
  bool starts_inside = false;
};

bool opens(const Token& token) {
  return token.kind == Token::Kind::open_bracket || token.kind == Token::Kind::open_brace;
}

bool closes(const Token& token) {
  return token.kind == Token::Kind::close_bracket || token.kind == Token::Kind::close_brace;
}

std::vector<SourceLine> lines_of(const SourceFile& source) {
  const std::string_view text = source.text();
  std::vector<SourceLine> lines(1);
  script::Lexer lexer(source);
  int depth = 0;
  for (std::size_t line_start = 0, read = 0;;) {
    Token token = lexer.next();
    depth += (opens(token) ? 1 : 0) - (closes(token) ? 1 : 0);
    SourceLine& line = lines.back();
    const std::string_view gap = text.substr(read, token.offset - read);
    read = token.offset + token.spelling.size();
    if (token.kind != Token::Kind::line_end && token.kind != Token::Kind::file_end) {
      if (token.kind != Token::Kind::semicolon || !line.tokens.empty())
        line.tokens.push_back(std::move(token));
      continue;
    }
    line.comment = unicode::trimmed(gap);
    line.is_indented = !text.substr(line_start).starts_with("//");
    if (token.kind == Token::Kind::file_end) return lines;
    line_start = read;
    lines.push_back({.starts_inside = depth > 0});
  }
}

bool starts_with_label(const SourceLine& line) {
  return !line.starts_inside && line.tokens.size() > 1 && line.tokens[1].kind == Token::Kind::colon;
}

/// The column in which instructions begin.
std::size_t margin_for(const std::vector<SourceLine>& lines) {
  std::size_t margin = 0;
  for (const SourceLine& line : lines) {
    const std::size_t needed = starts_with_label(line) ? unicode::width(line.tokens[0].spelling) + 2 : 0;
    if (needed > 0) margin = std::max(margin, needed <= widest_margin ? needed : section_margin);
    if (!line.tokens.empty() && line.tokens[0].value == ".test") margin = std::max(margin, section_margin);
  }
  return margin;
}

void pad_to(std::string& text, std::size_t column) {
  text.append(column - std::min(column, unicode::width(text)), ' ');
}

/// Writes the code of one line after another. A statement may go on over several.
class CodeWriter {
 public:
  explicit CodeWriter(std::size_t margin) : margin_(margin) {}

  std::string write(const SourceLine& line) {
    out_.clear();
    if (line.tokens.empty() && line.is_indented && !line.comment.empty())
      pad_to(out_, is_open() ? indent() : margin_);
    for (std::size_t index = 0; index < line.tokens.size(); ++index) {
      const bool is_label = lists_.empty() && index + 1 < line.tokens.size() &&
                            line.tokens[index + 1].kind == Token::Kind::colon;
      is_label ? add_label(line.tokens[index++]) : add(line.tokens[index]);
    }
    if (!is_open()) end_statement(true);
    return out_;
  }

 private:
  /// The statement goes on in the next line.
  [[nodiscard]] bool is_open() const { return last_ == Token::Kind::comma || !lists_.empty(); }
  [[nodiscard]] std::size_t indent() const { return lists_.empty() ? operands_column_ : lists_.back(); }

  void add_label(const Token& name) {
    end_statement(false);
    out_.append(out_.empty() ? "" : " ").append(name.spelling).append(":");
  }

  void add(const Token& token) {
    if (token.kind == Token::Kind::semicolon) {
      has_semicolon_ = !word_.empty();
      return;
    }
    if (std::exchange(has_semicolon_, false)) end_statement(false);
    if (word_.empty()) return begin_statement(token);
    const bool hugs = token.kind == Token::Kind::comma || token.kind == Token::Kind::colon || closes(token) ||
                      opens({last_});
    if (out_.empty()) {
      pad_to(out_, indent() - (closes(token) ? 1 : 0));
    } else if (!hugs) {
      out_ += ' ';
    }
    out_ += token.spelling;
    if (opens(token)) lists_.push_back(unicode::width(out_));
    if (closes(token)) lists_.pop_back();
    last_ = token.kind;
  }

  void begin_statement(const Token& word) {
    if (!out_.empty()) out_ += ' ';
    if (word.kind != Token::Kind::directive || !out_.empty())
      pad_to(out_, out_.find(';') == std::string::npos ? margin_ : 0);
    out_ += word.spelling;
    word_ = word.value;
    last_ = word.kind;
    operands_column_ = unicode::width(out_) + 1;
  }

  void end_statement(bool is_at_line_end) {
    const bool is_heading = word_ == ".test" && is_at_line_end && !has_semicolon_;
    if (!word_.empty() && !is_heading) out_ += ';';
    word_.clear();
    has_semicolon_ = false;
  }

  std::size_t margin_;
  std::string out_;
  /// Of the statement that is being written, or empty.
  std::string word_;
  bool has_semicolon_ = false;
  Token::Kind last_ = Token::Kind::line_end;
  std::size_t operands_column_ = 0;
  /// For each open list, the column of its first element.
  std::vector<std::size_t> lists_;
};

/// Those behind the code of neighbouring lines begin in one column.
void add_comments(const std::vector<SourceLine>& lines, std::vector<std::string>& texts) {
  const auto trails = [&](std::size_t index) {
    return index < lines.size() && !lines[index].tokens.empty() && !lines[index].comment.empty() &&
           !texts[index].empty();
  };
  std::size_t column = 0;
  for (std::size_t index = 0; index < lines.size(); ++index) {
    if (!trails(index)) column = 0;
    if (column == 0) {
      for (std::size_t next = index; trails(next); ++next)
        column = std::max(column, unicode::width(texts[next]) + 2);
    }
    pad_to(texts[index], column);
    texts[index] += lines[index].comment;
  }
}

void spell_out(const Token& token, std::vector<std::string_view>& words) {
  words.push_back(token.spelling);
  if (token.kind != Token::Kind::list && token.kind != Token::Kind::record) return;
  for (const Token& element : token.pieces) spell_out(element, words);
  words.emplace_back("]");
}

std::vector<std::string_view> words_of(const script::ParsedFile& file) {
  std::vector<std::string_view> words;
  for (const script::Statement& statement : file.statements) {
    spell_out(statement.word, words);
    for (const Token& operand : statement.operands) spell_out(operand, words);
    words.emplace_back(statement.kind == script::Statement::Kind::label ? ":" : ";");
  }
  return words;
}

}  // namespace

std::string format_script(const SourceFile& source) {
  const script::ParsedFile before = script::parse(source);
  if (before.faults.has_errors()) {
    const Diagnostic first = before.faults.sorted().front();
    throw SourceError(first.location, first.message);
  }
  const std::vector<SourceLine> lines = lines_of(source);
  CodeWriter writer(margin_for(lines));
  std::vector<std::string> texts;
  texts.reserve(lines.size());
  for (const SourceLine& line : lines) texts.push_back(writer.write(line));
  add_comments(lines, texts);

  std::string formatted;
  bool follows_a_gap = false;
  for (const std::string& text : texts) {
    if (!text.empty())
      formatted.append(follows_a_gap && !formatted.empty() ? "\n" : "").append(text).append("\n");
    follows_a_gap = text.empty();
  }
  const script::ParsedFile after = script::parse(SourceFile(source.path(), formatted));
  if (after.faults.has_errors() || words_of(after) != words_of(before))
    throw SourceError({source.path()}, "formatting would change this script, so it is left alone");
  return formatted;
}

std::string format_file_contents(const std::string& path, const std::string& bytes,
                                 const LegacyEncoding& encoding) {
  const LegacyEncoding::Decoded decoded = SourceFile::decode(path, bytes, encoding);
  const bool has_returns = decoded.text.find("\r\n") != std::string::npos;
  std::string text(decoded.text.starts_with(unicode::byte_order_mark) ? unicode::byte_order_mark : "");
  for (const char character : format_script({path, decoded.text}))
    text.append(character == '\n' && has_returns ? "\r" : "") += character;
  std::string formatted = decoded.encode(text);
  // Without the spaces that it had, a file in one encoding can become valid in two.
  if (const LegacyEncoding::Decoded again = encoding.decode(formatted);
      !again.problem.empty() || again.text != text)
    throw SourceError({path}, "formatting would change how this file is decoded, so it is left alone");
  return formatted;
}

}  // namespace passerby::tools
