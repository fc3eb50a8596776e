#include <fmt/core.h>
#include <ranges>

#include "base/unicode.hpp"
#include "tools/formatter/formatter.hpp"
#include "tools/language_server/features.hpp"

namespace passerby::tools::lsp {

namespace {

[[noreturn]] void refuse(const std::string& why) {
  throw RequestError(RequestError::Code::request_failed, why);
}

std::vector<Name> names_to_rename(const Subject& subject) {
  using enum script::Occurrence::Kind;
  std::vector<Name> names = subject.project.names_at(subject.file.path(), subject.offset);
  if (names.empty()) refuse("only a script's own labels, variables and constants can be renamed");
  if (names.front().occurrence->kind == saved_variable)
    refuse("values are stored under this name, and a new one would start without them");
  if (names.front().occurrence->kind == parameter)
    refuse("maps and definitions pass a parameter by its name; change it there and here by hand");
  return names;
}

std::string checked_name(const Name& old, std::string wanted) {
  const bool is_objects = old.occurrence->kind == script::Occurrence::Kind::own_variable;
  if (is_objects && unicode::fold(wanted).starts_with("self.")) wanted.erase(0, wanted.find('.') + 1);
  const script::ParsedFile parsed = script::parse(SourceFile("", wanted));
  if (parsed.faults.has_errors() || parsed.statements.size() != 1 ||
      parsed.statements[0].word.spelling != wanted || wanted.find('.') != std::string::npos)
    refuse("'" + wanted + "' cannot be a name");
  return is_objects ? "self." + wanted : wanted;
}

std::size_t errors_in(const Project& project) {
  return static_cast<std::size_t>(
      std::ranges::count(project.faults(), Severity::error, &Diagnostic::severity));
}

/// A use of the name may hide in what the assembler could not understand.
void require_all_understood(const Project& project, const std::vector<Name>& places) {
  std::set<std::string> doubtful;
  for (const Name& place : places) {
    for (const script::Program* program : project.programs_with(place.location().path)) {
      if (!program->code.empty()) continue;
      for (const SourceFile& file : program->files) doubtful.insert(file.path());
    }
  }
  for (const Diagnostic& fault : project.faults()) {
    const std::string& path = fault.location.path;
    const bool is_unreadable = path.ends_with(".npc") && project.programs_with(path).empty();
    if (fault.severity == Severity::error && (is_unreadable || doubtful.contains(path)))
      refuse(fmt::format("a use could be missed; first mend {}:{}: {}", path, fault.location.position.line,
                         fault.message));
  }
}

/// Tries it out. A name that is taken makes a new error, or gathers other places than the old one had.
bool keeps_meaning(const Subject& subject, const std::vector<Name>& places, const std::string& name) {
  content::Buffers renamed = subject.buffers;
  std::set<std::string> begun;
  for (const Name& place : places | std::views::reverse) {
    const Location at = place.location();
    if (begun.insert(at.path).second) renamed[at.path] = *at.text;
    renamed[at.path].replace(at.offset, place.occurrence->spelling.size(), name);
  }
  const Project after(subject.project.root(), renamed);
  const Location first = places.front().location();
  return errors_in(after) <= errors_in(subject.project) &&
         after.namesakes_of(after.names_at(first.path, first.offset)).size() == places.size();
}

}  // namespace

Json prepare_rename(const Subject& subject) {
  const Name name = names_to_rename(subject).front();
  return range_at(name.location(), name.occurrence->spelling.size());
}

Json rename(const Subject& subject) {
  const std::vector<Name> places = subject.project.namesakes_of(names_to_rename(subject));
  const std::string name = checked_name(places.front(), subject.parameters.at("newName"));
  require_all_understood(subject.project, places);
  if (!keeps_meaning(subject, places, name)) refuse("'" + name + "' means something else there already");
  Json changes;
  for (const Name& place : places)
    changes[uri_of(place.location().path)].push_back(
        {{"range", range_at(place.location(), place.occurrence->spelling.size())}, {"newText", name}});
  return {{"changes", changes}};
}

Json formatting(const Subject& subject) {
  const std::string& typed = subject.buffers.at(subject.file.path());
  std::string formatted = typed;
  // What cannot be parsed is shown as an error already, and saving must still work.
  Diagnostics().attempt([&] { formatted = format_file_contents(subject.file.path(), typed); });
  Json edits = Json::array();
  if (formatted != typed)
    edits.push_back(
        {{"range", range_at(subject.file.locate(0), subject.file.text().size())}, {"newText", formatted}});
  return edits;
}

}  // namespace passerby::tools::lsp
