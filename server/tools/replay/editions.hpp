#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>

#include "base/pinned.hpp"
#include "runtime/recording/block_file.hpp"
#include "sim/definitions/content.hpp"

namespace passerby::tools {

/// The games in a recording. One that is needed is laid out in a temporary folder, and loaded as the server
/// loaded it.
class Editions : Pinned {
 public:
  Editions();
  ~Editions();

  /// In the recording's order.
  void add(const recording::v1::Edition& edition);
  [[nodiscard]] bool has(std::uint64_t number) const { return all_.contains(number); }
  [[nodiscard]] std::size_t size() const { return all_.size(); }
  /// Throws `std::runtime_error`.
  [[nodiscard]] sim::ContentRef at(std::uint64_t number);

  /// With the paths in it relative to the game's folder.
  [[nodiscard]] std::string with_short_paths(std::string text) const;

 private:
  /// Their content, by place. Editions share what did not change.
  using Files = std::map<std::filesystem::path, std::shared_ptr<const std::string>>;

  struct Copy {
    recording::v1::Edition without_files;
    Files files;
    std::weak_ptr<const sim::Content> loaded;
  };

  [[nodiscard]] std::filesystem::path place_of(const std::string& recorded) const;
  void lay_out(const Files& files);

  std::filesystem::path root_;
  std::filesystem::path game_;
  Files laid_out_;
  std::map<std::uint64_t, Copy> all_;
};

}  // namespace passerby::tools
