#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "content/loading.hpp"
#include "script/analysis/uses.hpp"

namespace passerby::content {

/// A feature's file in `config/`. The feature describes it with a function `NAME_config()` in its config.cpp.
struct FeatureConfig {
  /// That of its definitions in `sim::Content::tables`, and of the literals by which scripts name them.
  std::string_view category;
  const char* path;
  /// It is called after the maps are loaded, and leaves the content as it is if there is no such file.
  void (*load)(const std::string& path, Loading& loading);
  /// Defines one with nothing but its key, for a script that is run without its game.
  void (*make_up)(const std::string& key, sim::Content& content);
  /// A warning about a statement of any script, or "". It may be null.
  std::string (*doubt_about)(const script::Use& use, const sim::Content& content) = nullptr;
  /// What its definitions say to players, for translators. It may be null.
  std::vector<std::string> (*lines)(const sim::Content& content) = nullptr;
};

/// In the order of the features.
const std::vector<FeatureConfig>& feature_configs();

}  // namespace passerby::content
