#include "sim/realm/chat_channels.hpp"

#include "base/refusal.hpp"

namespace passerby::sim {
namespace {

/// Everyone is sent all of it, so it needs a bound of its own, however many speak.
constexpr std::size_t most_world_bytes_per_tick = 4096;
constexpr std::size_t bytes_around_a_text = 256;

}  // namespace

void ChatChannels::say(const Directory::Entry& speaker, const wire::Say& say) {
  if (!say.to().empty() && !say.channel().empty() && say.channel() != "whisper")
    throw Refusal("bad_message", "a whisper has no channel");
  if (say.channel() == "world") {
    if (said_to_the_world_ >= most_world_bytes_per_tick)
      throw Refusal("too_fast", "many are speaking to the world; try again");
    said_to_the_world_ += say.text().size() + bytes_around_a_text;
    records::Envelope envelope;
    envelope.mutable_speech()->set_name(speaker.name);
    envelope.mutable_speech()->set_text(say.text());
    return broadcast(std::move(envelope));
  }

  wire::ServerMessage message;
  wire::Chat& chat = *message.mutable_chat();
  chat.set_name(speaker.name);
  chat.set_text(say.text());
  chat.set_channel(say.channel().empty() ? "whisper" : say.channel());
  std::vector<CharacterId> members;
  if (chat.channel() == "whisper") {
    const Directory::Entry& listener = directory_.require(say.to());
    chat.set_to(listener.name);
    members = {speaker.id};
    if (&listener != &speaker) members.push_back(listener.id);
  } else if (chat.channel() == "party") {
    members = parties_.members_with(speaker.id);
  } else if (chat.channel() == "guild") {
    members = guilds_.members_with(speaker.id);
  } else {
    throw Refusal("bad_message", R"(the channels are "party", "guild" and "world")");
  }

  std::vector<const Directory::Entry*> listeners;
  for (const CharacterId id : members) {
    const Directory::Entry* listener = directory_.find(id);
    if (listener != nullptr && !listener->ignored.contains(speaker.name_key)) listeners.push_back(listener);
  }
  directory_.tell(listeners, message);
}

void ChatChannels::broadcast(records::Envelope envelope) {
  for (const auto& [zone, players] : directory_.occupancy()) {
    envelope.set_to(records::address::zone(zone));
    output_.envelopes.push_back(envelope);
  }
}

}  // namespace passerby::sim
