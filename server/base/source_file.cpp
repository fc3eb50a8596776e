#include "base/source_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <system_error>

#include "base/unicode.hpp"

namespace passerby {
namespace {

Position after(Position position, std::string_view text) {
  for (const char byte : text) {
    if (byte == '\n') {
      position = {position.line + 1, 1};
    } else if (unicode::begins_code_point(byte)) {
      ++position.column;
    }
  }
  return position;
}

std::string tidied(std::string text) {
  if (text.starts_with(unicode::byte_order_mark)) text.erase(0, unicode::byte_order_mark.size());
  std::size_t kept = std::min(text.find('\r'), text.size());
  for (std::size_t offset = kept; offset < text.size(); ++offset) {
    if (text[offset] != '\r' || text[offset + 1] != '\n')
      text[kept++] = text[offset] == '\r' ? '\n' : text[offset];
  }
  text.resize(kept);
  return text;
}

}  // namespace

SourceFile::SourceFile(std::string path, std::string utf8)
    : shared_(std::make_shared<Shared>(Shared{std::move(path), tidied(std::move(utf8))})) {
  Position position;
  for (std::size_t offset = 0; offset <= text().size(); offset += stride) {
    shared_->landmarks.push_back(position);
    position = after(position, text().substr(offset, stride));
  }
}

SourceFile SourceFile::read(const std::string& path, std::size_t most_bytes, const LegacyEncoding& encoding) {
  const auto unreadable = [&](std::error_code cause) {
    return SourceError({path}, "cannot read the file: " + cause.message());
  };
  std::error_code cause;
  const std::uintmax_t size = std::filesystem::file_size(path, cause);
  if (cause) throw unreadable(cause);
  if (size > most_bytes) {
    throw SourceError({path}, fmt::format("the file has {} bytes, and the limit is {}", size, most_bytes));
  }
  std::string text(size, '\0');
  std::ifstream file(path, std::ios::binary);
  if (!file.read(text.data(), static_cast<std::streamsize>(size))) {
    throw unreadable({errno, std::generic_category()});
  }
  return {path, decode(path, std::move(text), encoding).text};
}

LegacyEncoding::Decoded SourceFile::decode(const std::string& path, std::string bytes,
                                           const LegacyEncoding& encoding) {
  LegacyEncoding::Decoded decoded = encoding.decode(std::move(bytes));
  if (decoded.problem.empty()) return decoded;
  const std::size_t offset = tidied(decoded.text.substr(0, decoded.problem_offset)).size();
  throw SourceError(SourceFile(path, std::move(decoded.text)).locate(offset), decoded.problem);
}

Location SourceFile::locate(std::size_t offset) const {
  offset = std::min(offset, text().size());
  const std::size_t past_landmark = offset % stride;
  return {path(),
          after(shared_->landmarks[offset / stride], text().substr(offset - past_landmark, past_landmark)),
          {shared_, &shared_->text},
          offset};
}

}  // namespace passerby
