#pragma once

#include <array>
#include <filesystem>
#include <string_view>

namespace passerby::fuzz {

/// Feeds bytes to one of the project's own parsers, and says whether it took them. It must neither crash nor
/// throw, whatever they are. `scratch` is a folder for it alone.
struct Target {
  std::string_view name;
  bool (*feed)(std::string_view bytes, const std::filesystem::path& scratch);
};

bool feed_frames(std::string_view bytes, const std::filesystem::path& scratch);
bool feed_snapshots(std::string_view bytes, const std::filesystem::path& scratch);
bool feed_scripts(std::string_view bytes, const std::filesystem::path& scratch);
bool feed_maps(std::string_view bytes, const std::filesystem::path& scratch);

inline constexpr std::array targets{Target{"frames", feed_frames}, Target{"snapshots", feed_snapshots},
                                    Target{"scripts", feed_scripts}, Target{"maps", feed_maps}};

}  // namespace passerby::fuzz
