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
  if (mention.category == sim::category::shop) return content.shops.contains(mention.name);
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
  program.name = name;
  content.programs.push_back(std::move(program));
  content.scripts.emplace(name, id);
  return id;
}

void check_saved_variables(const sim::Content& content, Diagnostics& diagnostics) {
  std::map<std::string, std::pair<const script::Program*, const script::SharedVariable*>> first_seen;
  for (const script::Program& program : content.programs) {
    for (const script::SharedVariable& variable : program.shared_variables) {
      const std::string name =
          fmt::format("{}.{}", content.language.scopes()[variable.scope].name, variable.name);
      const auto& [other, first] = first_seen.try_emplace(name, &program, &variable).first->second;
      if (first->initial == variable.initial) continue;
      diagnostics.error(
          {program.path, variable.position},
          fmt::format("'{}' starts with another value at {}:{}", name, other->path, first->position.line));
    }
  }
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
