#include "tools/sandbox/sandbox.hpp"

#include "base/ensure.hpp"
#include "base/names.hpp"
#include "base/refusal.hpp"
#include "store/sqlite/sqlite_store.hpp"

namespace passerby::tools {

namespace chrono = std::chrono;

Sandbox::Sandbox(const content::Game& game, Seed seed, Maps maps)
    : Sandbox(game, seed, maps, store::open_sqlite(":memory:")) {}

Sandbox::Sandbox(const content::Game& game, Seed seed, Maps maps, std::unique_ptr<store::Store> store)
    : content_(game.content),
      seed_(seed),
      maps_(maps),
      rate_(game.content->rules.rate),
      time_zone_(game.settings.time_zone),
      store_(std::move(store)) {
  set_clock(chrono::local_days(chrono::January / 1 / 2024));
  start();
}

void Sandbox::step() {
  // Most ticks of a long wait have nothing for the realm.
  constexpr chrono::seconds between_rounds{5};
  if (realm_->is_counting_time() || realm_input_.ByteSizeLong() > 0 ||
      chrono::abs(clock() - realms_last_step_) >= between_rounds)
    step_realm();
  for (auto& [address, hosted] : zones_) step_zone(hosted);
  ++since_clock_was_set_.count;
}

void Sandbox::restart() {
  for (auto& [address, hosted] : zones_) {
    hosted.input.set_closing(true);
    step_zone(hosted);
  }
  for (auto& [connection, session] : sessions_) session.seat = nullptr;
  zones_.clear();
  realm_input_.Clear();
  rooms_ = 0;
  start();
}

ConnectionId Sandbox::log_in(const std::string& name, std::optional<ConnectionId> beside) {
  if (beside) store_->create_character(sessions_.at(*beside).account, {name, name_key(name)});
  std::optional<store::Identity> identity = store_->find_character(name_key(name));
  if (!identity) identity = store_->create_account({{name, name_key(name)}});
  if (!identity) throw Refusal("name_taken", "'" + name + "' looks too like another character's name");
  const ConnectionId connection{sessions_.size() + 1};
  sessions_[connection].account = identity->account;
  records::LoggedIn& login = *realm_input_.add_envelopes()->mutable_logged_in();
  login.set_connection(raw(connection));
  login.set_account(raw(identity->account));
  login.set_character(raw(identity->character));
  return connection;
}

void Sandbox::log_out(ConnectionId connection) {
  records::Disconnected& message = *realm_input_.add_envelopes()->mutable_disconnected();
  message.set_connection(raw(connection));
  message.set_account(raw(sessions_.at(connection).account));
}

void Sandbox::send(ConnectionId connection, const wire::ClientMessage& command) {
  if (command.has_create_character()) {
    records::Proposal& proposal = *realm_input_.add_envelopes()->mutable_proposal();
    proposal.set_connection(raw(connection));
    proposal.set_name(command.create_character().name());
    return;
  }
  records::Command& added = *sessions_.at(connection).seat->input.add_commands();
  added.set_connection(raw(connection));
  added.set_message(command.SerializeAsString());
}

void Sandbox::order(records::Order order) {
  *realm_input_.add_envelopes()->mutable_order() = std::move(order);
}

sim::Zone* Sandbox::zone_of(ConnectionId connection) {
  Hosted* seat = sessions_.at(connection).seat;
  return seat == nullptr || seat->zone.is_vacant() ? nullptr : &seat->zone;
}

void Sandbox::set_clock(chrono::local_seconds time) {
  const WallTime as_if_utc(time.time_since_epoch());
  clock_set_to_ = as_if_utc - time_zone_.offset_at(as_if_utc - time_zone_.offset_at(as_if_utc));
  since_clock_was_set_ = {};
}

void Sandbox::start() {
  realm_.emplace(content_, store_->claim(records::address::realm));
  for (const std::string& name : content_->zone_names()) {
    if (maps_ == Maps::all || name == content_->start.zone) open(name);
  }
}

void Sandbox::open(const std::string& name) {
  const std::string address = records::address::zone(name);
  zones_.try_emplace(address, content_, name, seed_,
                     store_->claim(address, content_->former_addresses(address)));
}

void Sandbox::hear(ConnectionId connection, std::string_view frames) {
  while (const auto frame = wire::take_frame(frames, wire::Form::binary, frames.size()))
    on_message(connection, sessions_.at(connection).decoder.decode(*frame));
}

void Sandbox::step_realm() {
  sim::RealmOutput output;
  realms_last_step_ = clock();
  realm_input_.set_unix_ms(clock().time_since_epoch().count());
  realm_->step(std::exchange(realm_input_, {}), output);
  while (rooms_ < output.rooms) open(records::address::room_name(rooms_++));
  carry_out(output, realm_input_);
}

void Sandbox::step_zone(Hosted& hosted) {
  hosted.taken.Swap(&hosted.input);
  hosted.input.Clear();
  sim::set_wall_time(hosted.taken, clock(), time_zone_);
  hosted.zone.set_tracer(onlooker_);
  if (onlooker_ != nullptr) onlooker_->turn_to(hosted.zone);
  hosted.zone.step(hosted.taken, hosted.output);
  if (onlooker_ != nullptr) onlooker_->after_tick(hosted.taken, hosted.output);
  carry_out(hosted.output, hosted.input);

  const sim::PacketBatch& packets = hosted.output.packets;
  for (std::size_t index = 0; index < packets.size(); ++index)
    hear(packets.connection(index), packets.frames(index));
}

template <class Output, class Input>
void Sandbox::carry_out(const Output& output, Input& senders_input) {
  for (const sim::LogLine& line : output.log) on_line(line);
  for (const records::Envelope& envelope : output.envelopes) deliver(envelope);
  if (output.commit) {
    senders_input.set_stored_commit(output.commit->number());
    ensure(store_->commit(*output.commit) == store::CommitResult::stored, "nobody else has the store");
    for (const records::Envelope& envelope : output.commit->envelopes()) deliver(envelope);
  }
  if (output.queries.empty()) return;
  auto query = output.queries.begin();
  for (records::Answer& answer : store_->answer(output.queries)) {
    if (const auto http = query->has_http() && on_request ? on_request(query->http()) : std::nullopt)
      *answer.mutable_http() = *http;
    *senders_input.add_answers() = std::move(answer);
    ++query;
  }
}

void Sandbox::act_on(const records::Ruling& ruling) {
  const ConnectionId connection{ruling.proposal().connection()};
  const std::string& name = ruling.proposal().name();
  if (!ruling.code().empty()) return on_message(connection, wire::error(ruling.code(), ruling.reason()));
  if (!store_->create_character(sessions_.at(connection).account, {name, name_key(name)}))
    on_message(connection, wire::error("name_taken", name));
}

void Sandbox::deliver(const records::Envelope& envelope) {
  if (envelope.has_ruling()) act_on(envelope.ruling());
  if (envelope.has_order_outcome() && on_outcome) on_outcome(envelope.order_outcome());
  if (const auto hosted = zones_.find(envelope.to()); hosted != zones_.end())
    *hosted->second.input.add_envelopes() = envelope;
  if (envelope.to() == records::address::realm) *realm_input_.add_envelopes() = envelope;
  for (const std::uint64_t connection : envelope.delivery().connections())
    hear(ConnectionId{connection}, envelope.delivery().frames());
  if (envelope.has_seated())
    sessions_.at(ConnectionId{envelope.seated().connection()}).seat =
        &zones_.at(records::address::zone(envelope.seated().zone()));
}

}  // namespace passerby::tools
