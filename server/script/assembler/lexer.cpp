#include "script/assembler/lexer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>

namespace passerby::script {
namespace {

struct Unit {
  std::string_view suffix;
  std::int64_t milliseconds;
};

constexpr std::array<Unit, 6> time_units{
    {{"", 1}, {"ms", 1}, {"s", 1000}, {"m", 60'000}, {"h", 3'600'000}, {"d", 86'400'000}}};

constexpr bool is_digit(char character) {
  return character >= '0' && character <= '9';
}

const char* hint_for(char stray) {
  if (stray == '#' || stray == '/') return "; a comment starts with '//'";
  return stray == '=' ? "; write 'set name, value', or 'ifequal a, b, label'" : "";
}

}  // namespace

Token Lexer::next() {
  skip_blanks();
  const std::size_t start = offset_;
  if (start == text_.size()) return finish(Token::Kind::file_end, start);
  const auto single = [&](Token::Kind kind) {
    ++offset_;
    return finish(kind, start);
  };
  switch (peek()) {
    case '\n': return single(Token::Kind::line_end);
    case ';': return single(Token::Kind::semicolon);
    case ',': return single(Token::Kind::comma);
    case ':': return single(Token::Kind::colon);
    case '[': return single(Token::Kind::open_bracket);
    case ']': return single(Token::Kind::close_bracket);
    case '{': return single(Token::Kind::open_brace);
    case '}': return single(Token::Kind::close_brace);
    case '"': return text();
    case '.': return word(Token::Kind::directive);
    default: break;
  }
  if (is_digit(peek()) || (peek() == '-' && is_digit(peek(1)))) return number();
  const unicode::CodePoint first = code_point();
  if (unicode::starts_identifier(first.value)) return word(Token::Kind::word);
  fail(start, unicode::describe_stray(text_.substr(start)) + hint_for(peek()));
}

char Lexer::peek(std::size_t ahead) const {
  return offset_ + ahead < text_.size() ? text_[offset_ + ahead] : '\0';
}

bool Lexer::at_line_end() const {
  return offset_ == text_.size() || peek() == '\n';
}

unicode::CodePoint Lexer::code_point() {
  if (const auto byte = static_cast<unsigned char>(peek()); byte < 0x80) return {byte, 1};
  const std::optional<unicode::CodePoint> next = unicode::first_of(text_.substr(offset_));
  if (!next) {
    fail(offset_, fmt::format("byte 0x{:02X} is not UTF-8; save the file as UTF-8",
                              static_cast<unsigned char>(peek())));
  }
  return *next;
}

Token Lexer::finish(Token::Kind kind, std::size_t start) const {
  return {.kind = kind, .offset = start, .spelling = text_.substr(start, offset_ - start)};
}

void Lexer::fail(std::size_t offset, const std::string& message) {
  // The lines that go on with the statement would each look wrong by themselves.
  for (std::size_t line_start = offset;; line_start = ++offset_) {
    skip_line();
    const std::string_view rest = unicode::trimmed(text_.substr(line_start, offset_ - line_start));
    if (offset_ == text_.size() || !(rest.ends_with(',') || rest.ends_with("，"))) break;
  }
  throw SourceError(source_.locate(offset), message);
}

void Lexer::fail_for_open_string(std::size_t start) {
  const std::size_t curly = text_.substr(start, offset_ - start).rfind("”");
  fail(start,
       std::string("this string has no closing '\"'") +
           (curly == std::string_view::npos ? "" : "; the curly quote '”' (U+201D) does not close one"));
}

void Lexer::skip_line() {
  while (!at_line_end()) ++offset_;
}

void Lexer::skip_blanks() {
  // An input method's wide space looks like any other, so it works like one.
  while (!at_line_end() && unicode::is_space(code_point().value)) offset_ += code_point().bytes;
  if (peek() == '/' && peek(1) == '/') skip_line();
}

void Lexer::skip_identifier() {
  while (!at_line_end()) {
    const unicode::CodePoint next = code_point();
    if (next.value != '.' && !unicode::continues_identifier(next.value)) return;
    offset_ += next.bytes;
  }
}

Token Lexer::word(Token::Kind kind) {
  const std::size_t start = offset_;
  skip_identifier();
  Token token = finish(kind, start);
  token.value = unicode::fold(token.spelling);
  return token;
}

Token Lexer::number() {
  const std::size_t start = offset_;
  ++offset_;
  skip_identifier();
  Token token = finish(Token::Kind::number, start);
  const std::string_view spelling = token.spelling;
  const auto [digits_end, error] = std::from_chars(spelling.begin(), spelling.end(), token.number);
  const std::string suffix = unicode::fold({digits_end, spelling.end()});
  const auto* unit = std::ranges::find(time_units, suffix, &Unit::suffix);
  if (unit == time_units.end()) {
    fail(start, fmt::format("'{}' is not a whole number, or one followed by ms, s, m, h or d", spelling));
  }
  if (error != std::errc() || __builtin_mul_overflow(token.number, unit->milliseconds, &token.number)) {
    fail(start, fmt::format("'{}' does not fit in 64 bits", spelling));
  }
  return token;
}

Token Lexer::text() {
  const std::size_t start = offset_++;
  std::vector<Token> pieces;
  const auto characters = [&]() -> std::string& {
    if (pieces.empty() || pieces.back().kind != Token::Kind::characters) {
      pieces.push_back(finish(Token::Kind::characters, offset_));
    }
    return pieces.back().value;
  };
  while (peek() != '"') {
    if (at_line_end()) fail_for_open_string(start);
    if (peek() == '\\') {
      characters() += escape();
    } else if (peek() == '{' && peek(1) == '{') {
      characters() += '{';
      offset_ += 2;
    } else if (peek() == '{') {
      pieces.push_back(placeholder());
    } else {
      const std::size_t bytes = code_point().bytes;
      characters() += text_.substr(offset_, bytes);
      offset_ += bytes;
    }
  }
  ++offset_;
  Token token = finish(Token::Kind::text, start);
  token.pieces = std::move(pieces);
  return token;
}

Token Lexer::placeholder() {
  const std::size_t brace = offset_++;
  Token name = word(Token::Kind::word);
  if (!name.spelling.empty() && code_point().bytes > 1)
    fail(offset_, unicode::describe_stray(text_.substr(offset_)) + " (in '{…}'; write '{{' for a brace)");
  if (name.spelling.empty() || peek() != '}') {
    fail(brace, "expected a name and '}' after '{'; write '{{' for a brace");
  }
  ++offset_;
  return name;
}

char Lexer::escape() {
  const char code = peek(1);
  if (code != 'n' && code != 't' && code != '"' && code != '\\') {
    fail(offset_, R"(unknown escape; the escapes are \n, \t, \" and \\)");
  }
  offset_ += 2;
  if (code == 'n') return '\n';
  return code == 't' ? '\t' : code;
}

}  // namespace passerby::script
