#include "sim/features/messages/notices.hpp"

#include "base/unicode.hpp"
#include "protocol/snapshot_codec.hpp"
#include "sim/core/blueprint.hpp"
#include "sim/core/interest/notice.hpp"
#include "sim/core/scripting/builtin.hpp"

namespace passerby::sim {
namespace {

using namespace script::parameter;

memory::Text notice_text(Run& run, const Call& call) {
  memory::Text text = run.as_text(call.value(0));
  if (unicode::length(text.view()) > most_message_characters)
    throw Fault("a notice may have {} characters at most", most_message_characters);
  return text;
}

struct NoticeInstructions {
  Population& population;
  Notices& notices;

  Outcome tell(Run& run, Call& call) const {
    notices.post(run, Recipients::player(),
                 notice_message(run.for_player(Value(notice_text(run, call))), "player"));
    return Outcome::next();
  }

  Outcome announce(Run& run, Call& call) const {
    run.charge(population.player_count() / 8);
    const memory::Text text = notice_text(run, call);
    notices.post(run, {Recipients::Kind::zone}, notice_message(text.view(), "zone"), text.phrase().gloss);
    return Outcome::next();
  }

  Outcome announce_world(Run& run, Call& call) const {
    run.charge(Run::heavy * 10);
    run.weigh(Run::heavy * run.zone().content().maps.size());
    const memory::Text text = notice_text(run, call);
    notices.post(run, {Recipients::Kind::world}, notice_message(text.view(), "world"), text.phrase().gloss);
    return Outcome::next();
  }

  Outcome emote(Run& run, Call& call) const {
    const world::ObjectHead& actor = call.size() > 1 ? run.object(call.object(1)) : *run.task->owner;
    wire::ServerMessage message;
    message.mutable_emote()->set_id(world::HandleTable::short_id(actor.id));
    message.mutable_emote()->mutable_name()->assign(run.as_name(call.value(0)).view());
    if (!population.columns().marks[actor.row].hidden)
      notices.post_in_view_of(run, population.position_of(actor), std::move(message));
    return Outcome::next();
  }

  Outcome effect(Run& run, Call& call) const {
    const Vec point = call.size() > 1 ? run.zone().centre_of(Run::tile(call, 1)) : run.here();
    wire::ServerMessage message;
    message.mutable_effect()->mutable_name()->assign(run.as_name(call.value(0)).view());
    message.mutable_effect()->set_x(wire::snapshot::to_tiles(point.x));
    message.mutable_effect()->set_y(wire::snapshot::to_tiles(point.y));
    notices.post_in_view_of(run, point, std::move(message));
    return Outcome::next();
  }
};

}  // namespace

void add_notice_instructions(Blueprint& blueprint) {
  script::InstructionSet& set = blueprint.add_zone_system<NoticeInstructions>();
  set.begin_topic("Messages");
  set.add({.name = "tell",
           .parameters = {prose()},
           .needs_player = true,
           .summary = "Sends the player a notice, and does not wait.",
           .example = R"(tell "You feel rested.")",
           .function = builtin<&NoticeInstructions::tell>});
  set.add({.name = "announce",
           .parameters = {prose()},
           .summary = "Sends a notice to every player in this zone.",
           .example = R"(announce "The gates close at dusk.")",
           .function = builtin<&NoticeInstructions::announce>});
  set.add({.name = "announce_world",
           .parameters = {prose()},
           .summary = "Sends a notice to every player in every zone.",
           .example = R"(announce_world "{player.name} has slain the dragon!")",
           .function = builtin<&NoticeInstructions::announce_world>});
  set.add({.name = "emote",
           .parameters = {input("name"), optional(reference())},
           .unwatched = Unwatched::is_harmless,
           .summary = "Shows a gesture of an object, by default this one, to those in view.",
           .example = R"(emote "wave")",
           .function = builtin<&NoticeInstructions::emote>});
  set.add({.name = "effect",
           .parameters = {input("name"), optional(number("x")), number("y")},
           .unwatched = Unwatched::is_harmless,
           .summary = "Shows an effect, here or on a tile, to those in view.",
           .example = R"(effect "sparks", player.x, player.y)",
           .function = builtin<&NoticeInstructions::effect>});
}

}  // namespace passerby::sim
