#include "sim/features/messages/custom_messages.hpp"

#include <cmath>

#include "base/plain_text.hpp"
#include "base/unicode.hpp"
#include "sim/core/blueprint.hpp"
#include "sim/core/scripting/builtin.hpp"
#include "sim/features/messages/notices.hpp"
#include "sim/features/npcs/placements.hpp"

namespace passerby::sim {
namespace {

using namespace script::parameter;

using script::Literal;

using script::Type;

using WireValue = google::protobuf::Value;

/// A JSON number is exact up to here.
constexpr std::int64_t largest_number = std::int64_t{1} << 53;
constexpr std::size_t most_bytes = std::size_t{32} << 10;

void write(Run& run, const Value& value, WireValue& out) {
  run.charge(1);
  run.weigh(16);
  switch (value.type()) {
    case Type::object:
      out.set_number_value(world::HandleTable::short_id(run.object(value.object()).id));
      break;
    case Type::text: out.mutable_string_value()->assign(run.as_text(value).view()); break;
    case Type::integer:
      if (value.integer() > largest_number || value.integer() < -largest_number)
        throw Fault("a client cannot be sent {} exactly; send it as a string", value.integer());
      out.set_number_value(static_cast<double>(value.integer()));
      break;
    case Type::record:
      out.mutable_struct_value();
      for (std::size_t index = 0; index < value.record().size(); ++index) {
        const std::string key(run.as_text(value.record().key_at(index)).view());
        run.weigh(64);
        write(run, value.record().value_at(index), (*out.mutable_struct_value()->mutable_fields())[key]);
      }
      break;
    case Type::list:
      out.mutable_list_value();
      for (const Value& element : value.list().elements())
        write(run, element, *out.mutable_list_value()->add_values());
  }
}

void make_value_plain(WireValue& value) {
  if (value.has_string_value()) make_plain(*value.mutable_string_value(), Lines::one);
  if (value.has_list_value())
    std::ranges::for_each(*value.mutable_list_value()->mutable_values(), make_value_plain);
  if (!value.has_struct_value()) return;
  for (auto& [key, field] : *value.mutable_struct_value()->mutable_fields()) {
    std::string plain = key;
    make_plain(plain, Lines::one);
    if (plain != key) throw Refusal("bad_value", "a field's name must be plain text");
    make_value_plain(field);
  }
}

Literal read(const WireValue& value) {
  if (value.has_struct_value()) {
    Literal::Fields fields;
    for (const auto& [key, field] : value.struct_value().fields()) fields[key] = read(field);
    return fields;
  }
  if (value.has_string_value()) return value.string_value();
  if (value.has_bool_value()) return value.bool_value() ? 1 : 0;
  if (value.has_list_value()) {
    Literal::Elements elements;
    for (const WireValue& element : value.list_value().values()) elements.push_back(read(element));
    return elements;
  }
  const double number = value.number_value();
  if (!value.has_number_value() || number != std::floor(number) || std::abs(number) > largest_number)
    throw Refusal("bad_value", "a value must be a whole number, a string, or a list or an object of these");
  return static_cast<std::int64_t>(number);
}

std::vector<Value> arguments_of(const wire::Custom& message, memory::Arena& arena) {
  std::vector<Value> arguments;
  for (const WireValue& each : message.values()) {
    const Literal literal = read(each);
    if (const std::string excess = literal.excess(); !excess.empty()) throw Refusal("bad_value", excess);
    std::optional<Value> argument = Value::from(literal, arena);
    if (!argument) throw Refusal::busy();
    arguments.push_back(std::move(*argument));
  }
  return arguments;
}

bool mentions(const Literal& constant, const std::string& text) {
  if (constant.fields() != nullptr)
    return std::ranges::any_of(*constant.fields(), [&](const auto& field) {
      return field.first == text || mentions(field.second, text);
    });
  if (constant.elements() != nullptr)
    return std::ranges::any_of(*constant.elements(),
                               [&](const Literal& each) { return mentions(each, text); });
  return constant.text() != nullptr && *constant.text() == text;
}

/// Whether a string is the player's own, and no key of an item or of the game's data, nor a word of the
/// script that gets it.
bool has_own_words(const WireValue& value, const Content& content, const Character& receiver) {
  const auto is_own = [&](const std::string& text) {
    return !content.items.contains(text) && std::ranges::none_of(content.data, [&](const auto& file) {
      return file.second.entry(text) != nullptr;
    }) && std::ranges::none_of(receiver.image->program().constants, [&](const Literal& each) {
      return mentions(each, text);
    });
  };
  const auto& fields = value.struct_value().fields();
  return (value.has_string_value() && is_own(value.string_value())) ||
         std::ranges::any_of(value.list_value().values(),
                             [&](const WireValue& each) { return has_own_words(each, content, receiver); }) ||
         std::any_of(fields.begin(), fields.end(), [&](const auto& field) {
           return is_own(field.first) || has_own_words(field.second, content, receiver);
         });
}

wire::ServerMessage outgoing(Run& run, const Call& call) {
  wire::ServerMessage message;
  *message.mutable_custom() = custom_message(run, call);
  message.mutable_custom()->set_target(world::HandleTable::short_id(run.self_id()));
  return message;
}

struct CustomMessages {
  ZoneContext& zone;
  const Population& population;
  Scheduler& scheduler;
  Placements& placements;
  Notices& notices;

  void plug_into(Hooks& hooks) const {
    hooks.commands.add(wire::ClientMessage::kCustom, Activity::speak, Affects::others,
                       [this](const Command& command) {
                         make_values_plain(*command.message.mutable_custom());
                         receive_custom(command.player, command.message.custom(), command.is_muted);
                       });
  }

  Character& addressee(const Player& player, std::uint32_t target) const {
    Npc* npc = population.visible_npc(target);
    if (npc == nullptr ||
        !within(population.position_of(player), population.position_of(*npc), zone.rules.view_radius))
      throw Refusal("unknown_target", phrase("They are no longer here."));
    return *npc;
  }

  Outcome send(Run& run, Call& call) const {
    notices.post(run, Recipients::player(), outgoing(run, call));
    return Outcome::next();
  }

  Outcome send_near(Run& run, Call& call) const {
    notices.post_in_view_of(run, run.here(), outgoing(run, call));
    return Outcome::next();
  }

  /// A client's command. It starts the `.receive` handlers for its kind, or throws `Refusal`.
  void receive_custom(Player& player, const wire::Custom& message, bool is_muted) const {
    const std::string event = ".receive " + unicode::fold(message.kind());
    std::array<Character*, 2> receivers{&player, placements.zone_object()};
    if (message.target() != 0) receivers = {&addressee(player, message.target())};
    const auto handles = [&](const Character* each) { return Scheduler::handler_of(each, event) != nullptr; };
    if (std::ranges::none_of(receivers, handles))
      throw Refusal("unhandled", "no script here receives that kind of message");

    const std::vector<Value> arguments = arguments_of(message, zone.arena);
    const auto could_publish = [&](const Character* each) {
      return handles(each) && std::ranges::any_of(message.values(), [&](const WireValue& value) {
               return has_own_words(value, zone.content(), *each);
             });
    };
    if (is_muted && std::ranges::any_of(receivers, could_publish))
      throw Refusal("muted", phrase("You cannot do that while you are muted."));
    for (Character* receiver : receivers) {
      if (handles(receiver) && scheduler.raise(receiver, {event, player.id, arguments, player.id}) == nullptr)
        throw Refusal::busy();
    }
  }
};

}  // namespace

void make_values_plain(wire::Custom& message) {
  std::ranges::for_each(*message.mutable_values(), make_value_plain);
}

Literal values_in(const wire::Custom& message) {
  Literal::Elements all;
  for (const WireValue& each : message.values()) all.push_back(read(each));
  return all;
}

wire::Custom custom_message(Run& run, const Call& call) {
  wire::Custom message;
  message.mutable_kind()->assign(run.as_name(call.value(0)).view());
  for (std::size_t index = 1; index < call.size(); ++index)
    write(run, call.value(index), *message.add_values());
  const std::size_t bytes = message.ByteSizeLong();
  if (bytes > most_bytes) throw Fault("a custom message may have {} bytes at most", most_bytes);
  run.weigh(bytes);
  return message;
}

void add_custom_messages(Blueprint& blueprint) {
  script::InstructionSet& set = blueprint.add_zone_system<CustomMessages>();
  set.begin_topic("Messages");
  set.add({.name = "send",
           .parameters = {string("kind"), optional(input("value"))},
           .repeated = 1,
           .needs_player = true,
           .summary = "Sends the player's client a custom message. A reference becomes its object's id.",
           .example = R"(send "score", 12, ["Ann", "Bo"])",
           .function = builtin<&CustomMessages::send>});
  set.add({.name = "send_near",
           .parameters = {string("kind"), optional(input("value"))},
           .repeated = 1,
           .unwatched = Unwatched::is_harmless,
           .summary = "Sends one to every player in view.",
           .example = R"(send_near "music", "forge")",
           .function = builtin<&CustomMessages::send_near>});
  set.add_event({.name = ".receive",
                 .arguments = "kind, label[, variable, …]",
                 .has_player = true,
                 .summary =
                     "A client sends a custom message. It goes to the NPC that it names, or else to the "
                     "player's and the zone's scripts.",
                 .gives_records = true});
}

}  // namespace passerby::sim
