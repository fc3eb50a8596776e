#include "support/local_world.hpp"

#include <algorithm>

namespace passerby::test {

void LocalPlayer::send(const wire::ClientMessage& message) {
  records::Command& added = *world_.zones_.at(zone_).input.add_commands();
  added.set_connection(raw(connection_));
  added.set_message(message.SerializeAsString());
}

void LocalPlayer::until(const std::string& what, const std::function<bool()>& condition) {
  world_.until(what, condition);
}

void LocalPlayer::disconnect() {
  connected_ = false;
  zone_.clear();
  records::Disconnected& message = *world_.realm_input_.add_envelopes()->mutable_disconnected();
  message.set_connection(raw(connection_));
  message.set_account(raw(account_));
}

LocalWorld::LocalWorld(const GameFolder& folder, Seed seed)
    : game_(folder.load()),
      pool_({content().maps.size() * content().rules.zone_pages().count}),
      realm_(content()) {
  for (const auto& [name, map] : content().maps) zones_.try_emplace(name, content(), name, pool_, seed);
}

LocalPlayer& LocalWorld::connect(const std::string& name) {
  records::Character& character = stored[name];
  if (character.id() == 0) {
    character.set_id(stored.size());
    character.set_account(stored.size());
    character.set_name(name);
  }
  records::LoggedIn& login = *realm_input_.add_envelopes()->mutable_logged_in();
  login.set_connection(players_.size() + 1);
  login.set_account(character.account());
  login.set_character(character.id());
  return players_.emplace_back(*this, ConnectionId{login.connection()}, AccountId{login.account()});
}

LocalPlayer& LocalWorld::join(const std::string& name) {
  LocalPlayer& player = connect(name);
  player.next(Message::kWelcome);
  return player;
}

void LocalWorld::step(std::int64_t ticks) {
  for (; ticks > 0; --ticks) {
    step_realm();
    for (auto& [name, hosted] : zones_) step_zone(name, hosted);
    if (!store_is_stalled) store_commits();
  }
}

void LocalWorld::until(const std::string& what, const std::function<bool()>& condition) {
  constexpr int most_ticks = 10'000;
  for (int ticks = 0; !condition(); ++ticks) {
    if (ticks == most_ticks)
      throw std::runtime_error("gave up waiting for " + what + (log.empty() ? "" : ", after " + log.back()));
    step();
  }
}

sim::ObjectReport LocalWorld::object(const std::string& name) const {
  for (const auto& [zone_name, hosted] : zones_) {
    for (const sim::ObjectReport& report : hosted.zone.objects()) {
      if (report.name == name) return report;
    }
  }
  throw std::runtime_error("there is no " + name);
}

bool LocalWorld::has_logged(std::string_view part) const {
  return std::ranges::any_of(log,
                             [&](const std::string& line) { return line.find(part) != std::string::npos; });
}

void LocalWorld::step_realm() {
  sim::RealmOutput output;
  realm_.step(std::exchange(realm_input_, {}), output);
  for (const records::Envelope& envelope : output.envelopes) deliver(envelope);
  for (const sim::LogLine& line : output.log) log.push_back(line.text);
  for (const sim::CharacterRequest& request : output.loads) {
    records::Loaded& loaded = *realm_input_.add_loaded();
    loaded.set_account(raw(request.account));
    for (const auto& [name, character] : stored) {
      if (character.id() == raw(request.character)) *loaded.mutable_character() = character;
    }
  }
}

void LocalWorld::step_zone(const std::string& name, Hosted& hosted) {
  const sim::TickInput input = std::exchange(hosted.input, {});
  sim::TickOutput output;
  hosted.zone.step(input, output);
  for (std::size_t index = 0; index < output.packets.size(); ++index) {
    LocalPlayer* player = player_on(raw(output.packets.connection(index)));
    std::string_view frames = output.packets.frames(index);
    while (const auto frame = wire::take_frame(frames, wire::Form::binary, frames.size())) {
      if (player != nullptr) player->receive(player->decoder_.decode(*frame));
    }
  }
  for (const records::Envelope& envelope : output.envelopes) deliver(envelope);
  for (const sim::LogLine& line : output.log) log.push_back(line.text);
  if (output.commit) commits_.push_back(*output.commit);
  if (on_tick) on_tick(name, input);
}

void LocalWorld::store_commits() {
  for (const records::Commit& commit : std::exchange(commits_, {})) {
    for (const records::Character& character : commit.characters()) stored[character.name()] = character;
    zones_.at(commit.zone()).input.set_stored_commit(commit.number());
    for (const records::Envelope& envelope : commit.envelopes()) deliver(envelope);
  }
}

void LocalWorld::deliver(const records::Envelope& envelope) {
  if (envelope.to() == records::address::realm) *realm_input_.add_envelopes() = envelope;
  for (auto& [name, hosted] : zones_) {
    if (envelope.to() == records::address::zone(name)) *hosted.input.add_envelopes() = envelope;
  }
  if (LocalPlayer* seated = player_on(envelope.seated().connection()))
    seated->zone_ = envelope.seated().zone();
  if (LocalPlayer* dismissed = player_on(envelope.dismiss().connection())) {
    dismissed->receive(wire::error(envelope.dismiss().code(), envelope.dismiss().message()));
    dismissed->disconnect();
  }
}

LocalPlayer* LocalWorld::player_on(std::uint64_t connection) {
  return connection != 0 && players_[connection - 1].connected_ ? &players_[connection - 1] : nullptr;
}

}  // namespace passerby::test
