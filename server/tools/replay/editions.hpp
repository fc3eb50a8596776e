#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "base/pinned.hpp"
#include "runtime/recording/block_file.hpp"
#include "sim/definitions/content.hpp"

namespace passerby::tools {

/// The games in a recording. Each is laid out in a temporary folder, and loaded as the server loaded it.
class Editions : Pinned {
 public:
  Editions();
  ~Editions();

  /// Both throw `std::runtime_error`.
  void add(const recording::v1::Edition& edition);
  [[nodiscard]] sim::ContentRef at(std::uint64_t number) const;
  void forget_before(std::uint64_t number) { loaded_.erase(loaded_.begin(), loaded_.lower_bound(number)); }

  /// With the paths in it relative to the game's folder.
  [[nodiscard]] std::string with_short_paths(std::string text) const;

 private:
  [[nodiscard]] std::filesystem::path place_of(const std::string& recorded) const;
  void lay_out(const recording::v1::Edition& edition);

  std::filesystem::path root_;
  std::filesystem::path game_;
  std::set<std::filesystem::path> files_;
  std::optional<sim::Rules> rules_at_start_;
  std::map<std::uint64_t, sim::ContentRef> loaded_;
};

}  // namespace passerby::tools
