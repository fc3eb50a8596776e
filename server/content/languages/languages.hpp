#pragma once

#include <filesystem>
#include <string>

#include "content/languages/po_file.hpp"
#include "content/loading.hpp"
#include "content/published/publisher.hpp"

namespace passerby::content {

/// Throws `SourceError`.
std::vector<PoEntry> read_translations(const std::filesystem::path& file);

/// Reads `config/languages/`, once all that has public lines is loaded. `own` is the language of the game
/// itself.
void load_languages(const std::filesystem::path& game, const std::string& own, Loading& loading,
                    Publisher& publisher);

}  // namespace passerby::content
