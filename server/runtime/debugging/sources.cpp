#include "runtime/debugging/sources.hpp"

#include "runtime/files.hpp"

namespace passerby::runtime::debugging {

std::string key_of_source(const std::string& path) {
  const std::string whole = std::filesystem::absolute(path).lexically_normal();
  const std::size_t folder = whole.rfind("/scripts/");
  return folder == std::string::npos ? whole : whole.substr(folder + 1);
}

Outline::Outline(std::shared_ptr<const script::Program> its_program)
    : program(std::move(its_program)), statements(program->code.size()) {
  for (const SourceFile& file : program->files) keys.push_back(key_of_source(file.path()));
  for (script::Address address = 0; address < statements.size(); ++address) {
    if (program->code[address].cost > 0)
      statements[program->start_of_statement(address)] = {address, program->sites[address].file,
                                                          program->locate(address).position.line};
  }
}

const Outline& Sources::outline_of(const std::shared_ptr<const script::Program>& program) {
  return outlines_.try_emplace(program.get(), program).first->second;
}

std::optional<std::uint32_t> Sources::line_from(const std::string& key, std::uint32_t line) const {
  std::optional<std::uint32_t> first;
  for (const auto& [program, outline] : outlines_) {
    const auto file = static_cast<std::size_t>(std::ranges::find(outline.keys, key) - outline.keys.begin());
    if (file == outline.keys.size()) continue;
    for (const Outline::Statement& each : outline.statements) {
      if (each.file == file && each.line >= line) first = std::min(each.line, first.value_or(UINT32_MAX));
    }
  }
  return first;
}

Json Sources::describe(const Location& where) {
  const std::filesystem::path path = game_ / key_of_source(where.path);
  Json source{{"name", path.filename().string()}, {"path", path.string()}};
  std::error_code absent;
  if (!may_differ_ ||
      (std::filesystem::is_regular_file(path, absent) && read_whole_file(path) == *where.text))
    return source;
  const auto known = std::ranges::find_if(texts_, [&](const auto& each) { return *each == *where.text; });
  source["sourceReference"] = known - texts_.begin() + 1;
  source["origin"] = "as it was recorded";
  if (known == texts_.end()) texts_.push_back(where.text);
  return source;
}

}  // namespace passerby::runtime::debugging
