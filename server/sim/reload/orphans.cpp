#include "sim/reload/orphans.hpp"

#include <fmt/format.h>

namespace passerby::sim {
namespace {

std::string name_of_orphan(const char* category, const std::string& key) {
  return fmt::format("{} '{}'", category, key);
}

}  // namespace

void Orphans::look_for(const records::Character& character) {
  const Content& content = zone_.content();

  for (const auto* container : {&character.bag(), &character.equipment(), &character.shared().bank()})
    look_in(container->stacks());
  for (const records::Letter& letter : character.letters()) look_in(letter.stacks());
  for (const records::Stat& stat : character.stats()) {
    if (!content.find_stat(stat.key())) note("stat", stat.key());
  }
  for (const records::Countdown& status : character.statuses()) {
    if (!content.statuses.contains(status.key())) note("status", status.key());
  }
  for (const records::Quest& quest : character.quests()) {
    if (!content.quests.contains(quest.key()) && (quest.active() || quest.times_done() > 0))
      note("quest", quest.key());
  }
  for (const records::Withheld& withheld : character.withheld()) {
    const auto stat = content.find_stat(withheld.key());
    if (stat && content.is_precious(*stat)) note("amounts beyond the bounds of the stat", withheld.key());
  }
}

void Orphans::look_in(const google::protobuf::RepeatedPtrField<records::Stack>& stacks) {
  for (const records::Stack& stack : stacks) {
    const world::ItemDefinition* item = find_in(zone_.content().items, stack.item());
    if (item == nullptr) {
      note("item", stack.item());
    } else if (!stack.worn().empty() && stack.worn() != item->equip) {
      note("equipment slot", stack.worn() + "' of '" + stack.item());
    }
  }
}

void Orphans::report() {
  if (found_.empty()) return;
  zone_.output.log.push_back(
      {LogLine::Kind::warning,
       fmt::format("characters hold what the game no longer defines, and keep it until it does: {}",
                   fmt::join(found_, ", "))});
  found_.clear();
}

void Orphans::note(const char* category, const std::string& key) {
  std::string name = name_of_orphan(category, key);
  if (named_.insert(name).second) found_.push_back(std::move(name));
}

std::vector<std::string> dropped_definitions(const Content& before, const Content& after) {
  std::vector<std::string> dropped;
  const auto compare = [&](const char* category, const auto& had, const auto& has) {
    for (const auto& [key, definition] : had) {
      if (!has.contains(key)) dropped.push_back(name_of_orphan(category, key));
    }
  };
  compare("item", before.items, after.items);
  for (const world::StatDefinition& stat : before.stats) {
    if (!after.find_stat(stat.key)) dropped.push_back(name_of_orphan("stat", stat.key));
  }
  compare("status", before.statuses, after.statuses);
  compare("quest", before.quests, after.quests);
  return dropped;
}

}  // namespace passerby::sim
