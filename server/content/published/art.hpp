#pragma once

#include <filesystem>

#include "content/published/publisher.hpp"

namespace passerby::content {

/// Reads `config/art.json`, if there is one, after all that it may name.
void publish_art(const std::filesystem::path& file, Loading& loading, Publisher& publisher);

}  // namespace passerby::content
