#include "content/scripts.hpp"

#include <fmt/core.h>

#include "base/unicode.hpp"
#include "script/assembler/assembler.hpp"
#include "script/limits.hpp"

namespace passerby::content {
namespace {

bool exists(const script::Mention& mention, const sim::Content& content) {
  if (mention.category == sim::category::script)
    return mention.name.empty() || content.scripts.contains(mention.name);
  if (mention.category == sim::category::item) return content.items.contains(mention.name);
  return content.maps.contains(mention.name);
}

}  // namespace

ProgramId load_script(const std::string& name, const std::string& path, sim::Content& content,
                      Diagnostics& diagnostics) {
  script::Program program;
  diagnostics.attempt([&] {
    program =
        script::assemble(SourceFile::read(path, script::limits::file_bytes), content.language, diagnostics);
  });
  const auto id = static_cast<ProgramId>(content.programs.size());
  content.programs.push_back(std::move(program));
  content.scripts.emplace(name, id);
  return id;
}

void check_mentions(const sim::Content& content, Diagnostics& diagnostics) {
  for (const script::Program& program : content.programs) {
    for (const script::Mention& mention : program.mentions) {
      if (exists(mention, content)) continue;
      diagnostics.error({program.path, mention.position},
                        fmt::format("unknown {} '{}'", mention.category, unicode::printable(mention.name)));
    }
  }
}

}  // namespace passerby::content
