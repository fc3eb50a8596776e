#include "content/feature_configs.hpp"

namespace passerby::content {

const std::vector<FeatureConfig>& feature_configs() {
  static const std::vector<FeatureConfig> all = [] {
    std::vector<FeatureConfig> configs;
#include <feature_configs.inc>
    return configs;
  }();
  return all;
}

}  // namespace passerby::content
