#pragma once

#include <string>
#include <vector>

#include "content/languages/lines.hpp"
#include "content/languages/po_file.hpp"

namespace passerby::content {

/// A file's entries, brought into line with the game. No translation is lost: one whose line is gone becomes
/// obsolete, and is back in force if the line returns. Without a tag, it is a template.
std::vector<PoEntry> merged(std::vector<PoEntry> old, const std::vector<GameLine>& lines,
                            const std::string& tag);

}  // namespace passerby::content
