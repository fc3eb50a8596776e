#include "base/names.hpp"
#include "base/plain_text.hpp"
#include "base/unicode.hpp"
#include "sim/core/blueprint.hpp"
#include "sim/core/interest/dispatcher.hpp"
#include "sim/core/interest/notice.hpp"
#include "sim/core/players/transit.hpp"
#include "sim/core/scripting/builtin.hpp"
#include "sim/features/chat/slash_commands.hpp"
#include "sim/features/groups/groups.hpp"
#include "sim/features/presence/presence.hpp"

namespace passerby::sim {
namespace {

/// A player, or what is left of one who is between zones.
struct Speaker {
  const records::Character& record;
  Allowances& allowances;
  ObjectId id;
  Vec position;
};

/// Speech, which every player in view hears. What goes further is for the realm to pass on.
struct Chat {
  ZoneContext& zone;
  const Population& population;
  Audience& audience;
  Dispatcher& dispatcher;
  Transit& transit;
  Presence& presence;
  SlashCommands& slash_commands;
  /// Reused, to keep the heap out of the tick.
  wire::ServerMessage line{};

  void plug_into(Hooks& hooks) {
    CommandTable::Entry& entry = hooks.commands.add(
        wire::ClientMessage::kChat, Activity::speak, Affects::others, [this](const Command& command) {
          Player& player = command.player;
          if (slash_commands.obey(player, *command.message.mutable_chat())) return;
          if (say({*player.record, player.allowances, player.id, population.position_of(player)},
                  command.message))
            presence.on_chat(player, command.message.chat().text());
        });
    entry.obey_in_transit = [this](Traveller& traveller, wire::ClientMessage& command) {
      if (slash_commands.is_one(command.chat())) throw in_transit();
      say({traveller.record, traveller.allowances, traveller.id, traveller.position}, command);
    };
    hooks.envelopes[records::Envelope::kSpeech].subscribe(
        [this](const records::Envelope& envelope) { pass_on_from_the_world(envelope.speech()); });
  }

  /// False if it goes by way of the realm. Throws `Refusal`.
  bool say(const Speaker& speaker, wire::ClientMessage& command) {
    wire::Say& said = *command.mutable_chat();
    make_plain(*said.mutable_text(), Lines::one);
    if (said.text().empty() || unicode::length(said.text()) > most_message_characters)
      throw Refusal("bad_text", phrase("Say from 1 to {most} characters.", {most_message_characters}));

    if (said.channel().empty() && said.to().empty()) {
      compose(speaker.id, speaker.record.name(), said.text());
      speaker.allowances.charge_output(zone, line.ByteSizeLong());
      deliver(speaker.position, line);
      return true;
    }
    records::Envelope envelope = Groups::request_for(speaker.record, command);
    speaker.allowances.take_request(zone, command.ByteSizeLong(), said.channel() == "world");
    zone.output.envelopes.push_back(std::move(envelope));
    return false;
  }

  void pass_on_from_the_world(const records::Speech& speech) const {
    wire::ServerMessage message;
    message.mutable_chat()->set_name(speech.name());
    message.mutable_chat()->set_text(speech.text());
    message.mutable_chat()->set_channel("world");
    deliver(std::nullopt, message);
  }

  /// To those in view of the point, or else to all, unless they ignore the speaker.
  void deliver(std::optional<Vec> point, const wire::ServerMessage& message) const {
    const std::string speaker = name_key(message.chat().name());
    audience.send_to_some(point, message,
                          [&](const Player& each) { return !records::ignores(*each.record, speaker); });
    for (const Traveller& traveller : transit.travellers()) {
      if ((!point || within(*point, traveller.position, zone.rules.view_radius)) &&
          !records::ignores(traveller.record, speaker))
        zone.output.packets.add_message(traveller.connection, message);
    }
  }

  void compose(ObjectId speaker, std::string_view name, std::string_view text) {
    wire::Chat& chat = *line.mutable_chat();
    chat.set_id(world::HandleTable::short_id(speaker));
    chat.mutable_name()->assign(name);
    chat.mutable_text()->assign(text);
  }

  Outcome shout(Run& run, Call& call) {
    memory::Text text = run.as_text(call.value(0));
    if (unicode::length(text.view()) > most_message_characters)
      throw Fault("a shout may have {} characters at most", most_message_characters);
    run.weigh(Run::heavy);
    run.charge(audience.work_around(run.here()));
    const Source source = dispatcher.prepare(run, text.view().size());
    run.journal().on_commit_last([this, &run, source, name = run.task->owner->name, said = std::move(text)] {
      compose(run.self_id(), name.view(), said.view());
      dispatcher.send(source, Recipients::in_view_of(run.here()), line,
                      {std::string(said.phrase().gloss), std::string(name.phrase().gloss)});
    });
    return Outcome::next();
  }
};

}  // namespace

void add_ignore_lists(Blueprint& blueprint);
void add_chat_channels(Blueprint& blueprint);

void add_chat(Blueprint& blueprint) {
  add_ignore_lists(blueprint);
  add_chat_channels(blueprint);
  blueprint.add_zone_system<SlashCommands>().add_event(
      {.name = ".command",
       .arguments = "name, label[, text]",
       .has_player = true,
       .summary = "A player says `/name text`, which nobody hears. On the player's and the zone's scripts.",
       .check = SlashCommands::objection_to});
  script::InstructionSet& set = blueprint.add_zone_system<Chat>();
  set.begin_topic("Messages");
  set.add({.name = "shout",
           .parameters = {script::parameter::prose()},
           .unwatched = Unwatched::is_harmless,
           .summary = "Speaks to every player in view, as chat.",
           .example = R"(shout "Swords for sale!")",
           .function = builtin<&Chat::shout>});
}

}  // namespace passerby::sim
