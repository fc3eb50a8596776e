#include "base/refusal.hpp"
#include "sim/core/blueprint.hpp"
#include "sim/features/groups/guilds.hpp"
#include "sim/features/groups/parties.hpp"

namespace passerby::sim {
namespace {

/// Everyone is sent all of it, so it needs a bound of its own, however many speak.
constexpr std::size_t most_world_bytes_per_tick = 4096;
constexpr std::size_t bytes_around_a_text = 256;

/// Whispers, and party, guild and world chat. None of it is stored, or sent twice.
struct ChatChannels {
  Directory& directory;
  Parties& parties;
  Guilds& guilds;
  /// In this tick.
  std::size_t said_to_the_world = 0;

  void plug_into(RealmHooks& hooks) {
    hooks.beginning.subscribe([this](Tick) { said_to_the_world = 0; });
    hooks.commanded.subscribe([this](const Directory::Entry& speaker, const wire::ClientMessage& command) {
      if (command.has_chat()) deliver(speaker, command.chat());
    });
  }

  /// Throws `Refusal`.
  void deliver(const Directory::Entry& speaker, const wire::Say& say) {
    if (!say.to().empty() && !say.channel().empty() && say.channel() != "whisper")
      throw Refusal("bad_message", "a whisper has no channel");
    if (say.channel() == "world") {
      if (said_to_the_world >= most_world_bytes_per_tick)
        throw Refusal("too_fast", phrase("Many are speaking to the world. Try again."));
      said_to_the_world += say.text().size() + bytes_around_a_text;
      records::Envelope envelope;
      envelope.mutable_speech()->set_name(speaker.name);
      envelope.mutable_speech()->set_text(say.text());
      return directory.broadcast(std::move(envelope));
    }

    wire::ServerMessage message;
    wire::Chat& chat = *message.mutable_chat();
    chat.set_name(speaker.name);
    chat.set_text(say.text());
    chat.set_channel(say.channel().empty() ? "whisper" : say.channel());
    std::vector<CharacterId> members;
    if (chat.channel() == "whisper") {
      const Directory::Entry& listener = directory.require(say.to());
      chat.set_to(listener.name);
      members = {speaker.id};
      if (&listener != &speaker) members.push_back(listener.id);
    } else if (chat.channel() == "party") {
      members = parties.members_with(speaker.id);
    } else if (chat.channel() == "guild") {
      members = guilds.members_with(speaker.id);
    } else {
      throw Refusal("bad_message", R"(the channels are "party", "guild" and "world")");
    }

    std::vector<const Directory::Entry*> listeners;
    for (const CharacterId id : members) {
      const Directory::Entry* listener = directory.find(id);
      if (listener != nullptr && !listener->ignored.contains(speaker.name_key)) listeners.push_back(listener);
    }
    directory.tell(listeners, message);
  }
};

}  // namespace

void add_chat_channels(Blueprint& blueprint) {
  blueprint.add_realm_system<ChatChannels>();
}

}  // namespace passerby::sim
