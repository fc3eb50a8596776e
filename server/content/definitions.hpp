#pragma once

#include <string>

#include "base/diagnostic.hpp"
#include "sim/content.hpp"

namespace passerby::content {

/// Each leaves `content` as it is if there is no such file.
void load_items(const std::string& path, sim::Content& content, Diagnostics& diagnostics);
void load_personalities(const std::string& path, sim::Content& content, Diagnostics& diagnostics);

}  // namespace passerby::content
