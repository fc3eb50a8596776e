#include "runtime/recording/block_file.hpp"

#include <zstd.h>
#include <filesystem>
#include <fstream>
#include <memory>
#include <set>

#include <fmt/format.h>
#include <boost/endian/buffers.hpp>

#include <zstd_errors.h>
#include "base/ensure.hpp"

namespace passerby::runtime {
namespace {

using FrameLength = boost::endian::little_uint32_buf_t;

constexpr std::size_t largest_block_bytes = std::size_t{1} << 30;

recording::Block index_of(const recording::Block& block) {
  recording::Block index;
  std::set<std::uint32_t> tracks;
  for (const recording::Event& event : block.events()) {
    if (event.has_opening()) {
      recording::Opening& opening = *index.add_events()->mutable_opening() = event.opening();
      opening.clear_stored();
      if (opening.has_state()) opening.set_state("");
    } else if (event.has_edition()) {
      index.add_events()->mutable_edition()->set_number(event.edition().number());
    } else if (event.has_presence() || !track_of(event)) {
      *index.add_events() = event;
    } else {
      tracks.insert(*track_of(event));
    }
  }
  for (const std::uint32_t track : tracks) index.add_events()->mutable_step()->set_zone(track);
  return index;
}

std::string pack_frame(const recording::Block& block) {
  const std::string bytes = block.SerializeAsString();
  const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
  std::string frame(ZSTD_compressBound(bytes.size()), '\0');
  const std::size_t size =
      ZSTD_compress2(context.get(), frame.data(), frame.size(), bytes.data(), bytes.size());
  ensure(ZSTD_isError(size) == 0, "a block can be compressed");
  const FrameLength length(static_cast<std::uint32_t>(size));
  return std::string(reinterpret_cast<const char*>(length.data()), sizeof(length)).append(frame, 0, size);
}

class FrameReader {
 public:
  explicit FrameReader(const std::string& path) : path_(path), file_(path, std::ios::binary) {
    if (!file_)
      throw std::runtime_error(
          fmt::format("cannot read {}: {}", path, std::generic_category().message(errno)));
    std::string opening(recording_opening.size(), '\0');
    if (!file_.read(opening.data(), std::ssize(opening)) || opening != recording_opening)
      throw std::runtime_error(path + " is no recording that this version can read");
    size_ = std::filesystem::file_size(path);
  }

  std::optional<recording::Block> next() {
    std::string frame(next_length(), '\0');
    if (frame.empty()) return std::nullopt;
    file_.read(frame.data(), std::ssize(frame));
    std::optional<recording::Block> block = unpack(frame);
    if (!block) require_a_torn_end(frame.size());
    return block;
  }

  /// False at the end.
  bool skip() {
    const std::uint32_t length = next_length();
    file_.seekg(static_cast<std::streamoff>(offset_));
    return length > 0;
  }

 private:
  /// 0 at the end.
  std::uint32_t next_length() {
    FrameLength length(0);
    file_.read(reinterpret_cast<char*>(length.data()), sizeof(length));
    frame_start_ = std::exchange(offset_, offset_ + sizeof(length) + length.value());
    if (file_ && offset_ <= size_ && length.value() > 0) return length.value();
    require_a_torn_end(length.value());
    return 0;
  }

  /// All that a crash leaves is the start of one frame. After a power cut, zeros may follow.
  void require_a_torn_end(std::size_t length) {
    const std::uintmax_t start = frame_start_ + sizeof(FrameLength);
    std::string rest(size_ - std::min(size_, start), '\0');
    file_.seekg(static_cast<std::streamoff>(start)).read(rest.data(), std::ssize(rest));
    rest.erase(rest.find_last_not_of('\0') + 1);
    const std::size_t whole = ZSTD_findFrameCompressedSize(rest.data(), rest.size());
    if (!rest.empty() && (rest.size() >= length || ZSTD_getErrorCode(whole) != ZSTD_error_srcSize_wrong))
      throw std::runtime_error(fmt::format("{} is damaged at byte {}", path_, frame_start_));
  }

  std::optional<recording::Block> unpack(const std::string& frame) {
    const auto size = ZSTD_getFrameContentSize(frame.data(), frame.size());
    if (size > largest_block_bytes) return std::nullopt;
    std::string bytes(size, '\0');
    recording::Block block;
    if (ZSTD_decompressDCtx(context_.get(), bytes.data(), bytes.size(), frame.data(), frame.size()) != size ||
        !block.ParseFromString(bytes))
      return std::nullopt;
    return block;
  }

  std::string path_;
  std::ifstream file_;
  std::uintmax_t size_ = 0;
  std::uintmax_t frame_start_ = 0;
  std::uintmax_t offset_ = recording_opening.size();
  std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context_{ZSTD_createDCtx(), ZSTD_freeDCtx};
};

}  // namespace

std::optional<std::uint32_t> track_of(const recording::Event& event) {
  switch (event.body_case()) {
    case recording::Event::kOpening: return event.opening().zone();
    case recording::Event::kStep: return event.step().zone();
    case recording::Event::kOutput: return event.output().zone();
    case recording::Event::kCheckpoint: return event.checkpoint().zone();
    case recording::Event::kPresence: return event.presence().zone();
    default: return std::nullopt;
  }
}

recording::Event end_event(const std::string& reason) {
  recording::Event event;
  event.set_end(reason);
  return event;
}

std::string pack_block(const recording::Block& block) {
  return pack_frame(index_of(block)) + pack_frame(block);
}

void read_blocks(const std::vector<std::string>& files,
                 const std::function<bool(const recording::Block&)>& is_wanted,
                 const std::function<bool(recording::Block&)>& take) {
  for (const std::string& path : files) {
    FrameReader reader(path);
    while (const std::optional<recording::Block> index = reader.next()) {
      if (!is_wanted(*index)) {
        if (!reader.skip()) break;
        continue;
      }
      std::optional<recording::Block> block = reader.next();
      if (!block) break;
      if (!take(*block)) return;
    }
  }
}

void read_indexes(const std::vector<std::string>& files,
                  const std::function<void(const recording::Event&)>& visit) {
  const auto look = [&](const recording::Block& index) {
    for (const recording::Event& event : index.events()) visit(event);
    return false;
  };
  read_blocks(files, look, nullptr);
}

}  // namespace passerby::runtime
