#pragma once

#include <string>

#include "base/diagnostic.hpp"
#include "sim/content.hpp"

namespace passerby::content {

/// Each leaves `content` as it is if there is no such file. Items name scripts, and shops name items, so
/// those must be in it already.
void load_items(const std::string& path, sim::Content& content, Diagnostics& diagnostics);
void load_shops(const std::string& path, sim::Content& content, Diagnostics& diagnostics);
void load_personalities(const std::string& path, sim::Content& content, Diagnostics& diagnostics);

}  // namespace passerby::content
