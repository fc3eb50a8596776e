// Which language a player reads. The texts themselves are put into it wherever they are sent.
#include "base/translations.hpp"
#include "sim/core/blueprint.hpp"
#include "sim/core/commits/player_saves.hpp"
#include "sim/core/players/travel.hpp"
#include "sim/core/realm/roster.hpp"
#include "sim/core/scripting/builtin.hpp"
#include "sim/features/groups/groups.hpp"

namespace passerby::sim {
namespace {

struct LanguageChoices {
  ZoneContext& zone;
  Population& population;
  Travel& travel;

  void plug_into(Hooks& hooks) const {
    hooks.commands.add(wire::ClientMessage::kLanguage, Activity::idle, Affects::sender,
                       [this](const Command& command) { choose(command.player, command.message); });
    hooks.reload.done.subscribe([this](const Replaced& old) { retitle(old.content); });
  }

  /// Clients keep what they were told that an object is called.
  void retitle(const Content& old) const {
    const auto is_translated = [](PhraseView name, const Translations& translations) {
      return std::ranges::any_of(std::views::iota(std::size_t{1}, translations.count()),
                                 [&](std::size_t each) {
                                   return translations.render(name, static_cast<Language>(each)) != name.text;
                                 });
    };
    for (const world::ObjectHead* object : population.columns().object) {
      if (object != nullptr && (is_translated(object->name.phrase(), *old.translations) ||
                                is_translated(object->name.phrase(), *zone.content().translations)))
        population.restyle(*object);
    }
  }

  void choose(Player& player, wire::ClientMessage& command) const {
    const std::string tag = Translations::canonical(command.language().tag());
    if (tag == player.record->language()) return;
    command.mutable_language()->set_tag(tag);
    player.allowances.take_request(zone, command.ByteSizeLong());
    zone.output.envelopes.push_back(Groups::request_for(*player.record, command));
    player.record->set_language(tag);
    PlayerSaves::mark_drifted(player);
    const Language language = zone.content().translations->nearest_to(tag);
    if (std::exchange(player.language, language) != language) travel.refresh(player);
  }
};

/// The realm needs it for its own refusals.
struct RealmsLanguageChoices {
  Roster& roster;

  void plug_into(RealmHooks& hooks) const {
    hooks.commanded.subscribe([this](Directory::Entry& player, const wire::ClientMessage& command) {
      if (!command.has_language()) return;
      player.language = command.language().tag();
      roster.store_seat_of(player.account);
    });
  }
};

Value language_tag(Run& run, world::ObjectHead& object) {
  return Value(run.make_text(
      run.zone().content().translations->tag_of(with_property<Player>(object, "language").language)));
}

Outcome title_of_key(Run& run, Call& call) {
  call.put(0, Value(run.make_text(phrase(label_of(run.as_name(call.value(1)).view())))));
  return Outcome::next();
}

Outcome translate(Run& run, Call& call) {
  call.put(0, Value(run.make_text(run.for_player(call.value(1)))));
  return Outcome::next();
}

}  // namespace

void add_languages(Blueprint& blueprint) {
  using namespace script::parameter;
  blueprint.add_realm_system<RealmsLanguageChoices>();
  script::InstructionSet& set = blueprint.add_zone_system<LanguageChoices>();
  set.begin_topic("Messages");
  set.add({.name = "translate",
           .parameters = {output("string"), prose()},
           .needs_player = true,
           .summary = "Gives the text [in the player's language](languages.md#in-scripts), to `send` it or "
                      "to compare an answer with.",
           .example = R"(translate s, "Open sesame"; print s)",
           .function = builtin<translate>});
  set.add({.name = "title_of",
           .parameters = {output("string"), string("key")},
           .summary = "What players read for the key of a map, a stat, a skill, a status or a guild's rank.",
           .example = R"(title_of s, "max_hp"; print s)",
           .function = builtin<title_of_key>});
  set.add_property(
      {"language", R"(Which of the game's languages a player reads, such as "en".)", getter<language_tag>});
}

}  // namespace passerby::sim
