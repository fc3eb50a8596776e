#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>

#include "base/encoding.hpp"
#include "content/tiled/draft.hpp"

namespace passerby::content::tiled {

/// The tilesets and templates that maps refer to, each read once. Members throw `SourceError`.
class Assets {
 public:
  /// `root` is as in `Overrides`.
  explicit Assets(const LegacyEncoding& encoding = {}, std::string root = "");

  [[nodiscard]] Element::Pointer open(const std::string& path) const;

  /// Adds what a `tileset` element of a map or a template holds or refers to.
  void add_tileset(const Element& reference, Tilesets& tilesets);
  const Draft& template_of(const Element& instance);

  /// Those that were asked for, found or not.
  [[nodiscard]] const std::set<std::string>& files() const { return files_; }

 private:
  /// The path that an attribute gives, which is noted.
  std::string resolve(const Element& referrer, const char* attribute);
  [[nodiscard]] Element::Pointer open_as(const char* kind, const std::string& path,
                                         const Element& referrer) const;

  LegacyEncoding encoding_;
  std::string root_;
  std::set<std::string> files_;
  std::map<std::string, std::shared_ptr<const Tileset>> tilesets_;
  std::map<std::string, Draft> templates_;
};

}  // namespace passerby::content::tiled
