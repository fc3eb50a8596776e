#pragma once

#include <filesystem>

#include "content/loading.hpp"

namespace passerby::content {

enum class Columns : bool { unchecked, checked };

/// Reads `config/data/`. To check what `.column` declares, the scripts and all definitions must be loaded.
void load_data(const std::filesystem::path& game, Loading& loading, Columns columns);

}  // namespace passerby::content
