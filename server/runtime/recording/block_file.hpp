#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <passerby/recording/v1/recording.pb.h>

namespace passerby::runtime {

namespace recording = passerby::recording::v1;

constexpr std::string_view recording_ending = ".recording";
constexpr std::string_view recording_opening = "passerby recording 2\n";

/// Nothing for an event that is of no one zone.
std::optional<std::uint32_t> track_of(const recording::Event& event);
recording::Event end_event(const std::string& reason);

/// As it stands in the file, behind its index.
std::string pack_block(const recording::Block& block);

/// Shows each block's index to `is_wanted`, and gives the blocks that it wants to `take`, until that returns
/// false. A block of which only a part was written ends its file. Throws `std::runtime_error` if a file is no
/// recording, or is damaged.
void read_blocks(const std::vector<std::string>& files,
                 const std::function<bool(const recording::Block& index)>& is_wanted,
                 const std::function<bool(recording::Block& block)>& take);

/// Every event of every index, in order.
void read_indexes(const std::vector<std::string>& files,
                  const std::function<void(const recording::Event&)>& visit);

}  // namespace passerby::runtime
