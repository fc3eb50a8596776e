#pragma once

#include <string>

#include "content/loading.hpp"

namespace passerby::content {

/// Each leaves the content as it is if there is no such file. Items and kinds name scripts, and shops name
/// items, so those must be in it already.
void load_items(const std::string& path, Loading& loading);
void load_shops(const std::string& path, Loading& loading);
void load_npc_kinds(const std::string& path, Loading& loading);
void load_personalities(const std::string& path, Loading& loading);

}  // namespace passerby::content
