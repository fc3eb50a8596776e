#include "runtime/debugging/sources.hpp"

#include <ranges>
#include <set>
#include "base/unicode.hpp"
#include "runtime/files.hpp"

namespace passerby::runtime::debugging {

namespace {

std::vector<std::string_view> trimmed_lines(std::string_view text) {
  std::vector<std::string_view> lines;
  for (const auto line : text | std::views::split('\n'))
    lines.push_back(unicode::trimmed({line.begin(), line.end()}));
  return lines;
}

/// Of the lines in `to` that read the same, the one that has most of the same neighbours.
std::optional<std::uint32_t> counterpart(std::string_view from, std::uint32_t line, std::string_view to) {
  if (from == to) return line;
  const std::vector<std::string_view> old = trimmed_lines(from);
  const std::vector<std::string_view> now = trimmed_lines(to);
  if (line == 0 || line > old.size()) return std::nullopt;
  const auto own = old.begin() + line - 1;
  std::optional<std::uint32_t> best;
  std::ptrdiff_t longest = 0;
  for (auto each = now.begin(); each != now.end(); ++each) {
    if (*each != *own) continue;
    const auto first =
        std::mismatch(std::reverse_iterator(own), old.rend(), std::reverse_iterator(each), now.rend());
    const std::ptrdiff_t alike = std::mismatch(own, old.end(), each, now.end()).first - first.first.base();
    if (alike > std::exchange(longest, std::max(longest, alike))) best = each - now.begin() + 1;
  }
  return best;
}

}  // namespace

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

Sources::Shown Sources::shown_as(const Json& source) const {
  if (const auto reference = source.value("sourceReference", std::size_t{0}); reference != 0)
    return texts_.at(reference - 1);
  Shown shown{key_of_source(source.at("path"))};
  if (std::error_code absent; may_differ_ && std::filesystem::is_regular_file(game_ / shown.key, absent))
    shown.text = std::make_shared<const std::string>(read_whole_file(game_ / shown.key));
  return shown;
}

std::optional<std::uint32_t> Sources::line_in(std::string_view version, const Shown& shown,
                                              std::uint32_t line) const {
  const std::optional<std::uint32_t> start = shown.text ? counterpart(*shown.text, line, version) : line;
  std::optional<std::uint32_t> first;
  for (const auto& [program, outline] : outlines_) {
    const auto file =
        static_cast<std::size_t>(std::ranges::find(outline.keys, shown.key) - outline.keys.begin());
    if (!start || file == outline.keys.size() || program->files[file].text() != version) continue;
    for (const Outline::Statement& each : outline.statements) {
      if (each.file == file && each.line >= *start) first = std::min(each.line, first.value_or(UINT32_MAX));
    }
  }
  return first;
}

std::optional<std::uint32_t> Sources::line_to_show(const Shown& shown, std::uint32_t line) const {
  std::set<std::string_view> versions;
  for (const auto& [program, outline] : outlines_) {
    const auto key = std::ranges::find(outline.keys, shown.key);
    if (key != outline.keys.end()) versions.insert(program->files[key - outline.keys.begin()].text());
  }
  std::optional<std::uint32_t> found;
  for (const std::string_view version : versions) {
    const std::optional<std::uint32_t> there = line_in(version, shown, line);
    if (!there) continue;
    const std::uint32_t here = shown.text ? counterpart(version, *there, *shown.text).value_or(line) : *there;
    found = std::min(here, found.value_or(UINT32_MAX));
  }
  return found;
}

Json Sources::describe(const Location& where) {
  const std::filesystem::path path = game_ / key_of_source(where.path);
  Json source{{"name", path.filename().string()}, {"path", path.string()}};
  std::error_code absent;
  if (!may_differ_ ||
      (std::filesystem::is_regular_file(path, absent) && read_whole_file(path) == *where.text))
    return source;
  const auto known =
      std::ranges::find_if(texts_, [&](const auto& each) { return *each.text == *where.text; });
  source["sourceReference"] = known - texts_.begin() + 1;
  source["origin"] = "as it was recorded";
  if (known == texts_.end()) texts_.push_back({key_of_source(where.path), texts_.size() + 1, where.text});
  return source;
}

}  // namespace passerby::runtime::debugging
