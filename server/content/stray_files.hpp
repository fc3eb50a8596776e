#pragma once

#include <filesystem>

#include "content/loading.hpp"

namespace passerby::content {

/// Of each file that looks meant for the game, and that nothing has read. It comes after all that reads.
/// `data` is the setting of that name.
void warn_of_stray_files(const std::filesystem::path& game, const std::filesystem::path& data,
                         Loading& loading);

}  // namespace passerby::content
