#pragma once

#include <fstream>
#include <optional>
#include <string>
#include <string_view>

#include <passerby/recording/v1/recording.pb.h>

namespace passerby::runtime {

namespace recording = passerby::recording::v1;

constexpr std::string_view recording_ending = ".recording";
constexpr std::string_view recording_opening = "passerby recording 1\n";

/// As it stands in the file.
std::string pack_block(const recording::Block& block);

class BlockReader {
 public:
  /// Throws `std::runtime_error`, as does `next`, if it is no recording or is damaged.
  explicit BlockReader(const std::string& path);

  /// Nothing at the end, and also if only a part of the block was written.
  std::optional<recording::Block> next();

 private:
  std::string path_;
  std::ifstream file_;
  std::uintmax_t bytes_left_ = 0;
};

}  // namespace passerby::runtime
