#include "tools/sandbox/sandbox.hpp"

namespace passerby::tools {

namespace chrono = std::chrono;

Sandbox::Sandbox(const content::Game& game, Seed seed, Maps maps)
    : rate_(game.content->rules.rate),
      time_zone_(game.settings.time_zone),
      pool_({game.content->rules.zone_pages().count * (maps == Maps::all ? game.content->maps.size() : 1)}),
      realm_(game.content, {}) {
  set_clock(chrono::local_days(chrono::January / 1 / 2024));
  for (const auto& [name, map] : game.content->maps) {
    if (maps == Maps::all || name == game.content->start.zone)
      zones_.try_emplace(records::address::zone(name), game.content, name, pool_, seed);
  }
}

void Sandbox::step() {
  // Most ticks of a long wait have nothing for the realm.
  if (!realm_input_.envelopes().empty() || !realm_input_.loaded().empty() ||
      realm_input_.stored_commit() != 0)
    step_realm();
  for (auto& [address, hosted] : zones_) step_zone(hosted);
  ++since_clock_was_set_.count;
}

ConnectionId Sandbox::log_in(const std::string& name) {
  const auto known =
      std::ranges::find(characters_, name, [](const auto& entry) { return entry.second.name(); });
  const std::uint64_t id = known != characters_.end() ? known->first : characters_.size() + 1;
  records::Character& character = characters_[id];
  character.set_id(id);
  character.set_account(id);
  character.set_name(name);

  const ConnectionId connection{sessions_.size() + 1};
  sessions_[connection].character = id;
  records::LoggedIn& login = *realm_input_.add_envelopes()->mutable_logged_in();
  login.set_connection(raw(connection));
  login.set_account(id);
  login.set_character(id);
  return connection;
}

void Sandbox::log_out(ConnectionId connection) {
  records::Disconnected& message = *realm_input_.add_envelopes()->mutable_disconnected();
  message.set_connection(raw(connection));
  message.set_account(sessions_.at(connection).character);
}

void Sandbox::send(ConnectionId connection, const wire::ClientMessage& command) {
  records::Command& added = *sessions_.at(connection).seat->input.add_commands();
  added.set_connection(raw(connection));
  added.set_message(command.SerializeAsString());
}

sim::Zone* Sandbox::zone_of(ConnectionId connection) {
  Hosted* seat = sessions_.at(connection).seat;
  return seat == nullptr ? nullptr : &seat->zone;
}

void Sandbox::set_clock(chrono::local_seconds time) {
  const WallTime as_if_utc(time.time_since_epoch());
  clock_set_to_ = as_if_utc - time_zone_.offset_at(as_if_utc - time_zone_.offset_at(as_if_utc));
  since_clock_was_set_ = {};
}

void Sandbox::step_realm() {
  sim::RealmOutput output;
  realm_.step(std::exchange(realm_input_, {}), output);
  carry_out(output, realm_input_);
  for (const sim::CharacterRequest& request : output.loads) {
    records::Loaded& loaded = *realm_input_.add_loaded();
    loaded.set_account(raw(request.account));
    *loaded.mutable_character() = characters_.at(raw(request.character));
  }
}

void Sandbox::step_zone(Hosted& hosted) {
  hosted.taken.Swap(&hosted.input);
  hosted.input.Clear();
  sim::set_wall_time(hosted.taken, clock_set_to_ + rate_.duration_of(since_clock_was_set_), time_zone_);
  hosted.zone.step(hosted.taken, hosted.output);
  carry_out(hosted.output, hosted.input);

  const sim::PacketBatch& packets = hosted.output.packets;
  for (std::size_t index = 0; index < packets.size(); ++index) {
    std::string_view frames = packets.frames(index);
    while (const auto frame = wire::take_frame(frames, wire::Form::binary, frames.size()))
      on_message(packets.connection(index), sessions_.at(packets.connection(index)).decoder.decode(*frame));
  }
}

template <class Output, class Input>
void Sandbox::carry_out(const Output& output, Input& senders_input) {
  for (const sim::LogLine& line : output.log) on_line(line);
  for (const records::Envelope& envelope : output.envelopes) deliver(envelope);
  if (!output.commit) return;
  senders_input.set_stored_commit(output.commit->number());
  for (const records::Character& character : output.commit->characters())
    characters_[character.id()] = character;
  for (const records::Envelope& envelope : output.commit->envelopes()) deliver(envelope);
}

void Sandbox::deliver(const records::Envelope& envelope) {
  if (const auto hosted = zones_.find(envelope.to()); hosted != zones_.end())
    *hosted->second.input.add_envelopes() = envelope;
  if (envelope.to() == records::address::realm) *realm_input_.add_envelopes() = envelope;
  if (envelope.has_seated())
    sessions_.at(ConnectionId{envelope.seated().connection()}).seat =
        &zones_.at(records::address::zone(envelope.seated().zone()));
}

}  // namespace passerby::tools
