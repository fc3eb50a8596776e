#include "sim/core/realm/directory.hpp"

#include <array>

#include "base/names.hpp"
#include "base/refusal.hpp"
#include "protocol/framing.hpp"
#include "sim/core/interest/notice.hpp"

namespace passerby::sim {
namespace {

records::Envelope delivery(std::span<const Directory::Entry* const> listeners,
                           const wire::ServerMessage& message) {
  records::Envelope envelope = records::envelope_to(records::address::gateway);
  wire::append_frame(*envelope.mutable_delivery()->mutable_frames(), message);
  for (const Directory::Entry* listener : listeners) {
    if (listener->connection) envelope.mutable_delivery()->add_connections(raw(*listener->connection));
  }
  return envelope;
}

}  // namespace

void Directory::enter(const records::Character& character, const std::string& zone, ConnectionId connection) {
  const CharacterId id{character.id()};
  const auto [found, is_new] = by_id_.try_emplace(id);
  Entry& entry = found->second;
  if (is_new) {
    entry = {id, character.name(), name_key(character.name()), AccountId{character.account()}};
    by_name_[entry.name_key] = id;
    came_or_went_.insert(id);
  } else {
    vacate_seat(entry);
  }
  entry.zone = zone;
  entry.connection = connection;
  entry.ignored = {character.ignored().begin(), character.ignored().end()};
  entry.language = character.language();
  ++occupancy_[zone];
}

void Directory::leave(CharacterId id) {
  const Entry* entry = find(id);
  if (entry == nullptr) return;
  vacate_seat(*entry);
  came_or_went_.insert(id);
  by_name_.erase(entry->name_key);
  by_id_.erase(id);
  left.raise(id);
}

Directory::Entry* Directory::find(CharacterId id) {
  const auto found = by_id_.find(id);
  return found == by_id_.end() ? nullptr : &found->second;
}

Directory::Entry* Directory::find_by_name(std::string_view name) {
  const auto found = by_name_.find(name_key(name));
  return found == by_name_.end() ? nullptr : find(found->second);
}

Directory::Entry& Directory::require(std::string_view name) {
  Entry* entry = find_by_name(name);
  if (entry == nullptr || !entry->connection)
    throw Refusal("not_online", phrase("Nobody of that name is online."));
  return *entry;
}

void Directory::tell(std::span<const Entry* const> listeners, const wire::ServerMessage& message) {
  output_.envelopes.push_back(delivery(listeners, message));
}

void Directory::tell(const Entry& listener, const wire::ServerMessage& message) {
  tell(std::array{&listener}, message);
}

void Directory::refuse(const Entry& player, const Refusal& refusal) {
  tell(player, refusal_message(refusal, *content_, content_->translations->nearest_to(player.language)));
}

void Directory::tell_once_stored(std::span<const Entry* const> listeners,
                                 const wire::ServerMessage& message) {
  committer_.send_once_stored(delivery(listeners, message));
}

void Directory::tell_once_stored(const Entry& listener, const wire::ServerMessage& message) {
  tell_once_stored(std::array{&listener}, message);
}

std::vector<const Directory::Entry*> Directory::online_among(std::span<const CharacterId> characters) {
  std::vector<const Entry*> online;
  for (const CharacterId character : characters) {
    if (const Entry* entry = find(character)) online.push_back(entry);
  }
  return online;
}

void Directory::broadcast(records::Envelope envelope) {
  for (const auto& [zone, players] : occupancy_) {
    envelope.set_to(records::address::zone(zone));
    output_.envelopes.push_back(envelope);
  }
}

void Directory::vacate_seat(const Entry& entry) {
  if (--occupancy_[entry.zone] == 0) occupancy_.erase(entry.zone);
}

}  // namespace passerby::sim
