#include "content/languages/merging.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/phrase.hpp"

namespace passerby::content {
namespace {

PoEntry entry_with(std::string msgid, std::string msgstr) {
  return {.fields = {{"msgid", std::move(msgid)}, {"msgstr", std::move(msgstr)}}};
}

PoEntry header_for(std::string tag) {
  std::ranges::replace(tag, '-', '_');
  return entry_with("",
                    fmt::format("Language: {}\nMIME-Version: 1.0\nContent-Type: text/plain; charset=UTF-8\n"
                                "Content-Transfer-Encoding: 8bit\n",
                                tag));
}

}  // namespace

std::vector<PoEntry> merged(std::vector<PoEntry> old, const std::vector<GameLine>& lines,
                            const std::string& tag) {
  std::map<std::string, std::size_t> index_of;
  const auto worth = [](const PoEntry& entry) {
    return std::pair(entry.is_translated(), !entry.is_obsolete);
  };
  for (std::size_t index = 0; index < old.size(); ++index) {
    if (!old[index].is_plain()) continue;
    std::size_t& best = index_of.try_emplace(old[index].msgid(), index).first->second;
    if (worth(old[index]) > worth(old[best])) best = index;
  }
  const auto take = [&](const std::string& msgid, PoEntry otherwise) {
    const auto found = index_of.find(msgid);
    return found == index_of.end() ? std::move(otherwise) : std::exchange(old[found->second], {});
  };

  std::vector<PoEntry> entries{take("", header_for(tag))};
  for (const GameLine& line : lines) {
    PoEntry entry = take(line.msgid, entry_with(line.msgid, ""));
    if (!line.is_prose && !entry.is_translated()) continue;
    entry.is_obsolete = false;
    entry.references = line.references;
    // Tools such as Weblate check the placeholders of an entry that says this.
    constexpr const char* format_flag = "icu-message-format";
    if (!placeholders_of(line.msgid).empty() && std::ranges::count(entry.flags, format_flag) == 0)
      entry.flags.emplace_back(format_flag);
    entries.push_back(std::move(entry));
  }
  for (PoEntry& entry : old) {
    entry.is_obsolete = true;
    if (entry.is_translated()) entries.push_back(std::move(entry));
  }
  return entries;
}

}  // namespace passerby::content
