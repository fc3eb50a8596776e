#include "base/embed.hpp"
#include "content/languages/lines.hpp"
#include "content/languages/po_file.hpp"

PASSERBY_EMBED(passerby_engine_lines, PASSERBY_ENGINE_LINES);

namespace passerby::content {

std::vector<std::string> engine_lines() {
  std::vector<std::string> msgids;
  for (const PoEntry& entry : read_po(SourceFile("engine_lines.pot", passerby_engine_lines))) {
    if (!entry.msgid().empty()) msgids.push_back(entry.msgid());
  }
  return msgids;
}

}  // namespace passerby::content
