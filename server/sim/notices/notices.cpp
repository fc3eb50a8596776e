#include "sim/notices/notices.hpp"

#include "base/unicode.hpp"
#include "protocol/snapshot_codec.hpp"
#include "sim/scripting/builtin.hpp"

namespace passerby::sim {
namespace {

using namespace script::parameter;

void post(Run& run, Recipients recipients, wire::ServerMessage message) {
  const Dispatcher& dispatcher = run.systems.dispatcher;
  const std::size_t bytes = message.ByteSizeLong();
  run.weigh(Run::heavy + bytes / 8);
  const Source source = recipients.kind == Recipients::Kind::player ? dispatcher.prepare_personal(run, bytes)
                                                                    : dispatcher.prepare(run, bytes);
  run.journal().on_commit_last(
      [&run, source, recipients, sealed = std::make_unique<wire::ServerMessage>(std::move(message))] {
        run.systems.dispatcher.send(source, recipients, *sealed);
      });
}

memory::Text notice_text(Run& run, const Call& call) {
  memory::Text text = run.as_text(call.value(0));
  if (unicode::length(text.view()) > Chat::most_characters)
    throw Fault("a notice may have {} characters at most", Chat::most_characters);
  return text;
}

Outcome tell(Run& run, Call& call) {
  post_to_player(run, notice_message(notice_text(run, call).view(), "player"));
  return Outcome::next();
}

Outcome announce(Run& run, Call& call) {
  run.charge(run.systems.population.player_count() / 8);
  post(run, {Recipients::Kind::zone}, notice_message(notice_text(run, call).view(), "zone"));
  return Outcome::next();
}

Outcome announce_world(Run& run, Call& call) {
  run.charge(Run::heavy * 10);
  run.weigh(Run::heavy * run.zone().content().maps.size());
  post(run, {Recipients::Kind::world}, notice_message(notice_text(run, call).view(), "world"));
  return Outcome::next();
}

Outcome emote(Run& run, Call& call) {
  const world::ObjectHead& actor = call.size() > 1 ? run.object(call.object(1)) : *run.task->owner;
  wire::ServerMessage message;
  message.mutable_emote()->set_id(world::HandleTable::short_id(actor.id));
  message.mutable_emote()->mutable_name()->assign(run.as_name(call.value(0)).view());
  if (!run.systems.population.columns().marks[actor.row].hidden)
    post_in_view_of(run, run.systems.population.position_of(actor), std::move(message));
  return Outcome::next();
}

Outcome effect(Run& run, Call& call) {
  const Vec point = call.size() > 1 ? centre_of(Run::tile(call, 1)) : run.here();
  wire::ServerMessage message;
  message.mutable_effect()->mutable_name()->assign(run.as_name(call.value(0)).view());
  message.mutable_effect()->set_x(wire::snapshot::to_tiles(point.x));
  message.mutable_effect()->set_y(wire::snapshot::to_tiles(point.y));
  post_in_view_of(run, point, std::move(message));
  return Outcome::next();
}

}  // namespace

wire::ServerMessage notice_message(std::string_view text, const char* scope) {
  wire::ServerMessage message;
  message.mutable_notice()->mutable_text()->assign(text);
  message.mutable_notice()->set_scope(scope);
  return message;
}

void post_to_player(Run& run, wire::ServerMessage message) {
  post(run, Recipients::player(), std::move(message));
}

void post_in_view_of(Run& run, Vec point, wire::ServerMessage message) {
  run.charge(run.systems.audience.work_around(point));
  post(run, Recipients::in_view_of(point), std::move(message));
}

void add_notice_instructions(script::InstructionSet& set) {
  set.add({.name = "tell",
           .parameters = {input("text")},
           .needs_player = true,
           .summary = "Sends the player a notice, and does not wait.",
           .example = R"(tell "You feel rested.")",
           .function = builtin<tell>});
  set.add({.name = "announce",
           .parameters = {input("text")},
           .summary = "Sends a notice to every player in this zone.",
           .example = R"(announce "The gates close at dusk.")",
           .function = builtin<announce>});
  set.add({.name = "announce_world",
           .parameters = {input("text")},
           .summary = "Sends a notice to every player in every zone.",
           .example = R"(announce_world "{player.name} has slain the dragon!")",
           .function = builtin<announce_world>});
  set.add({.name = "emote",
           .parameters = {input("name"), optional(reference())},
           .summary = "Shows a gesture of an object, by default this one, to those in view.",
           .example = R"(emote "wave")",
           .function = builtin<emote>});
  set.add({.name = "effect",
           .parameters = {input("name"), optional(number("x")), number("y")},
           .summary = "Shows an effect, here or on a tile, to those in view.",
           .example = R"(effect "sparks", player.x, player.y)",
           .function = builtin<effect>});
}

}  // namespace passerby::sim
