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

}  // namespace

SourceFile::SourceFile(std::string path, std::string text) : path_(std::move(path)), text_(std::move(text)) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (text_.starts_with(byte_order_mark)) text_.erase(0, byte_order_mark.size());
  Position position;
  for (std::size_t offset = 0; offset <= text_.size(); offset += stride) {
    landmarks_.push_back(position);
    position = after(position, this->text().substr(offset, stride));
  }
}

SourceFile SourceFile::read(const std::string& path, std::size_t most_bytes) {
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
  return {path, std::move(text)};
}

Location SourceFile::locate(std::size_t offset) const {
  offset = std::min(offset, text_.size());
  const std::size_t past_landmark = offset % stride;
  return {path_, after(landmarks_[offset / stride], text().substr(offset - past_landmark, past_landmark))};
}

}  // namespace passerby
