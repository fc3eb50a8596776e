#include "tools/language_server/positions.hpp"

#include <fmt/core.h>
#include <filesystem>

#include "base/unicode.hpp"

namespace passerby::tools::lsp {

namespace {

constexpr std::string_view file_scheme = "file://";
constexpr std::string_view not_a_file = "/dev/null/";

/// Counted at a code point's first byte.
std::size_t units_for(char byte) {
  if (!unicode::begins_code_point(byte)) return 0;
  return static_cast<unsigned char>(byte) >= 0xF0 ? 2 : 1;
}

Json position_after(std::string_view text, std::size_t line, std::size_t line_start, std::size_t offset) {
  std::size_t character = 0;
  for (const char byte : text.substr(line_start, offset - line_start)) {
    character = byte == '\n' ? 0 : character + units_for(byte);
    line += byte == '\n' ? 1 : 0;
  }
  return {{"line", line}, {"character", character}};
}

std::size_t word_length(std::string_view text) {
  text = text.substr(0, text.find('\n'));
  if (text.starts_with('"')) {
    std::size_t end = 1;
    while (end < text.size() && text[end] != '"') end += text[end] == '\\' ? 2 : 1;
    return std::min(end + 1, text.size());
  }
  std::size_t end = 0;
  while (const std::optional<unicode::CodePoint> next = unicode::first_of(text.substr(end))) {
    const bool is_part = next->value == '.' || unicode::continues_identifier(next->value);
    if (is_part || end == 0) end += next->bytes;
    if (!is_part) break;
  }
  return end;
}

std::string percent_encoded(std::string_view text, std::string_view kept) {
  std::string out;
  for (const unsigned char byte : text)
    out += std::isalnum(byte) != 0 || kept.find(static_cast<char>(byte)) != std::string_view::npos
               ? std::string(1, static_cast<char>(byte))
               : fmt::format("%{:02X}", byte);
  return out;
}

std::string percent_decoded(std::string_view text) {
  std::string out;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool is_escape = text[at] == '%' && at + 2 < text.size() && std::isxdigit(text[at + 1]) != 0 &&
                           std::isxdigit(text[at + 2]) != 0;
    out +=
        is_escape ? static_cast<char>(std::stoi(std::string(text.substr(at + 1, 2)), nullptr, 16)) : text[at];
    at += is_escape ? 2 : 0;
  }
  return out;
}

}  // namespace

std::size_t offset_at(std::string_view text, const Json& position) {
  std::size_t offset = 0;
  for (auto line = position.at("line").get<std::size_t>(); line > 0; --line) {
    offset = text.find('\n', offset);
    if (offset++ == std::string_view::npos) return text.size();
  }
  const auto character = position.at("character").get<std::size_t>();
  for (std::size_t units = 0; offset < text.size() && text[offset] != '\n'; ++offset) {
    if ((units += units_for(text[offset])) > character) break;
  }
  return offset;
}

Json range_at(const Location& start, std::size_t bytes) {
  const std::string_view text = start.text ? std::string_view(*start.text) : "";
  const std::size_t offset = std::min(start.offset, text.size());
  const std::size_t line_start = text.substr(0, offset).rfind('\n') + 1;
  const std::size_t line = start.position.line - 1;
  return {{"start", position_after(text, line, line_start, offset)},
          {"end", position_after(text, line, line_start, offset + bytes)}};
}

Json range_of_word_at(const Location& start) {
  return range_at(start, start.text ? word_length(std::string_view(*start.text).substr(start.offset)) : 0);
}

Json location_at(const Location& start, std::size_t bytes) {
  return {{"uri", uri_of(start.path)}, {"range", range_at(start, bytes)}};
}

std::string path_of(const std::string& uri) {
  if (!uri.starts_with(file_scheme)) return std::string(not_a_file) + percent_encoded(uri, ".");
  const std::size_t root = std::min(uri.find('/', file_scheme.size()), uri.size());
  return std::filesystem::path(percent_decoded(std::string_view(uri).substr(root))).lexically_normal();
}

std::string uri_of(const std::string& path) {
  if (path.starts_with(not_a_file)) return percent_decoded(std::string_view(path).substr(not_a_file.size()));
  return std::string(file_scheme) + percent_encoded(path, "/-._~");
}

}  // namespace passerby::tools::lsp
