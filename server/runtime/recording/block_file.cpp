#include "runtime/recording/block_file.hpp"

#include <zstd.h>
#include <filesystem>
#include <memory>

#include <fmt/format.h>
#include <boost/endian/buffers.hpp>

#include "base/ensure.hpp"

namespace passerby::runtime {
namespace {

using BlockLength = boost::endian::little_uint32_buf_t;

constexpr std::size_t largest_block_bytes = std::size_t{1} << 30;

std::optional<recording::Block> unpack_block(const std::string& frame) {
  const auto size = ZSTD_getFrameContentSize(frame.data(), frame.size());
  if (size > largest_block_bytes) return std::nullopt;
  std::string bytes(size, '\0');
  recording::Block block;
  if (ZSTD_decompress(bytes.data(), bytes.size(), frame.data(), frame.size()) != size ||
      !block.ParseFromString(bytes))
    return std::nullopt;
  return block;
}

}  // namespace

std::string pack_block(const recording::Block& block) {
  const std::string bytes = block.SerializeAsString();
  const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
  std::string frame(ZSTD_compressBound(bytes.size()), '\0');
  const std::size_t size =
      ZSTD_compress2(context.get(), frame.data(), frame.size(), bytes.data(), bytes.size());
  ensure(ZSTD_isError(size) == 0, "a block can be compressed");
  const BlockLength length(static_cast<std::uint32_t>(size));
  return std::string(reinterpret_cast<const char*>(length.data()), sizeof(length)).append(frame, 0, size);
}

BlockReader::BlockReader(const std::string& path) : path_(path), file_(path, std::ios::binary) {
  if (!file_)
    throw std::runtime_error(fmt::format("cannot read {}: {}", path, std::generic_category().message(errno)));
  std::string opening(recording_opening.size(), '\0');
  if (!file_.read(opening.data(), std::ssize(opening)) || opening != recording_opening)
    throw std::runtime_error(path + " is no recording that this version can read");
  bytes_left_ = std::filesystem::file_size(path) - opening.size();
}

std::optional<recording::Block> BlockReader::next() {
  const std::streamoff offset = file_.tellg();
  BlockLength length(0);
  file_.read(reinterpret_cast<char*>(length.data()), sizeof(length));
  // After a power cut, a file may end in zeros.
  if (!file_ || length.value() == 0 || sizeof(length) + length.value() > bytes_left_) return std::nullopt;
  bytes_left_ -= sizeof(length) + length.value();

  std::string frame(length.value(), '\0');
  file_.read(frame.data(), std::ssize(frame));
  std::optional<recording::Block> block = unpack_block(frame);
  if (!block && frame.ends_with(std::string(sizeof(length), '\0'))) return std::nullopt;
  if (!block) throw std::runtime_error(fmt::format("{} is damaged at byte {}", path_, offset));
  return block;
}

}  // namespace passerby::runtime
