#include "content/languages/languages.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "content/game_files.hpp"
#include "content/languages/lines.hpp"

namespace passerby::content {
namespace {

/// The translations of one file that are in force, by msgid.
using Msgstrs = std::map<std::string, PoEntry::Field>;

Msgstrs usable_among(const std::vector<PoEntry>& entries, Diagnostics& diagnostics) {
  Msgstrs usable;
  for (const PoEntry& entry : entries) {
    if (entry.is_obsolete || entry.msgid().empty() || !entry.is_translated() || entry.is_fuzzy()) continue;
    if (!entry.is_plain()) {
      diagnostics.warning(
          entry.fields.front().location,
          "this is not used, since no line has a msgctxt or a msgid_plural; a plural is written "
          "'{n, plural, one {…} other {…}}'");
    } else if (const auto [first, is_new] = usable.emplace(entry.msgid(), entry.field("msgstr")); !is_new) {
      diagnostics.error(entry.fields.front().location,
                        "this line is translated at " + first->second.location.to_string() + " too");
    }
  }
  return usable;
}

void add_lines(const Msgstrs& msgstrs, Language language, Translations& translations,
               Diagnostics& diagnostics) {
  for (const auto& [msgid, msgstr] : msgstrs) {
    try {
      if (const std::vector<std::string> left_out = translations.add(language, msgid, msgstr.text);
          !left_out.empty())
        diagnostics.warning(msgstr.location,
                            fmt::format("this leaves out '{{{}}}'", fmt::join(left_out, "}', '{")));
    } catch (const Translations::Broken& broken) {
      diagnostics.error(msgstr.location, broken.what());
    }
  }
}

sim::ByName<Msgstrs> read_languages(const std::filesystem::path& game, Loading& loading) {
  sim::ByName<Msgstrs> by_tag;
  for (const std::filesystem::path& file : language_files(game)) {
    loading.sources.insert(file);
    loading.diagnostics.attempt([&] {
      const std::string tag = Translations::canonical(file.stem().string());
      if (tag.empty())
        throw SourceError({file},
                          "a file of translations is named after its language, such as es.po or pt-BR.po");
      if (by_tag.size() + 1 == Translations::most_languages)
        throw SourceError({file},
                          fmt::format("a game may have {} languages at most", Translations::most_languages));
      if (!by_tag.emplace(tag, usable_among(read_translations(file), loading.diagnostics)).second)
        throw SourceError({file}, fmt::format("another file is for '{}' too", tag));
    });
  }
  return by_tag;
}

void publish_language(const std::string& tag, const Msgstrs& msgstrs, const std::vector<GameLine>& lines,
                      Publisher& publisher) {
  nlohmann::json dictionary = nlohmann::json::object();
  for (const GameLine& line : lines) {
    if (const auto found = msgstrs.find(line.msgid); found != msgstrs.end())
      dictionary[line.msgid] = Translations::pattern_of(found->second.text);
  }
  catalogue::Language& entry = *publisher.catalogue().add_languages();
  entry.set_tag(tag);
  entry.set_name(Translations::name_of(tag));
  entry.set_dictionary(publisher.add({"application/json", dictionary.dump()}, "json"));
}

}  // namespace

std::vector<PoEntry> read_translations(const std::filesystem::path& file) {
  constexpr std::size_t most_bytes = std::size_t{64} << 20;
  return read_po(SourceFile::read(file, most_bytes));
}

void load_languages(const std::filesystem::path& game, const std::string& own, Loading& loading,
                    Publisher& publisher) {
  sim::ByName<Msgstrs> by_tag = read_languages(game, loading);
  const auto translations = std::make_shared<Translations>(Translations::canonical(own));
  for (auto& [tag, msgstrs] : by_tag) {
    // `es-MX` has what it lacks from `es`, which has come before it. Another script's lines would be of no
    // use.
    if (const Msgstrs* parent = sim::find_in(by_tag, tag.substr(0, tag.rfind('-')));
        parent != nullptr && tag.size() - tag.rfind('-') < 5)
      msgstrs.insert(parent->begin(), parent->end());
    add_lines(msgstrs, translations->add_language(tag), *translations, loading.diagnostics);
  }
  const std::vector<GameLine> lines =
      by_tag.empty() ? std::vector<GameLine>() : public_lines(loading.content);
  for (std::size_t index = 0; index < translations->count(); ++index) {
    const std::string& tag = translations->tag_of(static_cast<Language>(index));
    publish_language(tag, by_tag[tag], lines, publisher);
  }
  loading.content.translations = translations;
}

}  // namespace passerby::content
