#include "support/local_world.hpp"

#include <algorithm>

#include "store/sqlite/sqlite_store.hpp"
#include "support/stored_characters.hpp"

namespace passerby::test {

void LocalPlayer::send(const wire::ClientMessage& message) {
  records::Command& added = *world_.zones_.at(zone_).input.add_commands();
  added.set_connection(raw(connection_));
  added.set_message(message.SerializeAsString());
  added.set_is_muted(is_muted);
}

void LocalPlayer::catch_up() {
  records::Command& added = *world_.zones_.at(zone_).input.add_commands();
  added.set_connection(raw(connection_));
  added.set_has_caught_up(true);
}

void LocalPlayer::hear(std::string_view frames) {
  bytes_received += frames.size();
  while (const auto frame = wire::take_frame(frames, wire::Form::binary, frames.size()))
    receive(decoder_.decode(*frame));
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
    : LocalWorld(std::make_shared<content::Game>(folder.load()), seed) {}

LocalWorld::LocalWorld(std::shared_ptr<const content::Game> game, Seed seed)
    : game_(std::move(game)), seed_(seed), random_(seed), store_(store::open_sqlite(":memory:")) {
  start();
}

LocalPlayer& LocalWorld::connect(const std::string& name) {
  const store::Identity identity = ensure_character(*store_, name);
  records::LoggedIn& login = *realm_input_.add_envelopes()->mutable_logged_in();
  login.set_connection(players_.size() + 1);
  login.set_account(raw(identity.account));
  login.set_character(raw(identity.character));
  return players_.emplace_back(*this, ConnectionId{login.connection()}, identity.account);
}

LocalPlayer& LocalWorld::join(const std::string& name) {
  LocalPlayer& player = connect(name);
  player.next(Message::kWelcome);
  return player;
}

void LocalWorld::step(std::int64_t ticks) {
  for (; ticks > 0; --ticks, ++now_) {
    clock += content().rules.rate.duration_of({1});
    moment();
    step_realm();
    for (const std::string& name : zone_names()) {
      moment();
      // A crash may have closed the room.
      if (zones_.contains(name)) step_zone(name);
    }
    const bool stalls = store_is_stalled || chance(weather.percent_of_ticks_store_stalls);
    for (moment(); !stalls && !jobs_.empty(); moment()) work_on_first_job();
    for (; !in_flight_.empty() && in_flight_.begin()->first <= now_; moment())
      deliver(in_flight_.extract(in_flight_.begin()).mapped());
  }
}

void LocalWorld::reload(const GameFolder& folder) {
  game_ = std::make_shared<content::Game>(folder.load());
  realm_->reload(shared_content());
  for (auto& [name, hosted] : zones_) {
    hosted.reload(shared_content());
    hosted.may_sleep = {};
  }
  for (const std::string& name : content().zone_names()) {
    if (!zones_.contains(name)) crash_zone(name);
  }
}

void LocalWorld::crash() {
  for (LocalPlayer& player : players_) {
    player.connected_ = false;
    player.zone_.clear();
  }
  jobs_.clear();
  realm_input_.Clear();
  zones_.clear();
  rooms_ = 0;
  start();
}

void LocalWorld::crash_into(const GameFolder& folder) {
  game_ = std::make_shared<content::Game>(folder.load());
  crash();
}

void LocalWorld::crash_zone(const std::string& name) {
  zones_.erase(name);
  const std::string address = records::address::zone(name);
  zones_.try_emplace(name, shared_content(), name, seed_,
                     store_->claim(address, content().former_addresses(address)));
}

void LocalWorld::move_zone(const std::string& name) {
  Hosted& old = zones_.at(name);
  old.input.set_closing(true);
  old.input.set_is_moving(true);
  old.input.set_leaving_node(1);
  step_zone(name);
  for (Job& job : jobs_) {
    if (job.commit.epoch() == old.epoch) std::erase_if(job.queries, std::mem_fn(&records::Query::has_http));
  }
  std::erase_if(jobs_, [](const Job& job) { return job.queries.empty() && job.commit.owner().empty(); });
  while (!jobs_.empty()) work_on_first_job();
  const std::optional<std::string> checkpoint = old.zone.is_vacant() ? std::nullopt : old.zone.checkpoint();
  if (!checkpoint) return crash_zone(name);

  sim::TickInput input = std::move(old.input);
  records::Recovery stored = store_->claim(records::address::zone(name));
  stored.mutable_handover()->mutable_zone()->set_checkpoint(*checkpoint);
  input.set_new_epoch(stored.epoch());
  zones_.erase(name);
  zones_.try_emplace(name, shared_content(), name, seed_, stored).first->second.input = std::move(input);
}

records::Character LocalWorld::stored(const std::string& name) const {
  return store_->load(ensure_character(*store_, name).character);
}

std::vector<std::string> LocalWorld::zone_names() const {
  std::vector<std::string> names = content().zone_names();
  for (std::size_t room = 0; room < rooms_; ++room) names.push_back(records::address::room_name(room));
  // Those whose map is gone still see their players off.
  for (const auto& [name, hosted] : zones_) {
    if (std::ranges::count(names, name) == 0) names.push_back(name);
  }
  return names;
}

void LocalWorld::start() {
  const records::Recovery stored = store_->claim(records::address::realm);
  realms_epoch_ = stored.epoch();
  realm_ = std::make_unique<sim::Realm>(shared_content(), stored);
  for (const std::string& name : content().zone_names()) crash_zone(name);
}

void LocalWorld::moment() const {
  if (on_moment) on_moment();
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
  realm_input_.set_unix_ms(clock.time_since_epoch().count());
  realm_->step(std::exchange(realm_input_, {}), output);
  for (const records::Envelope& envelope : output.envelopes) publish(envelope);
  for (const sim::LogLine& line : output.log) log.push_back(line.text);
  while (rooms_ < output.rooms) crash_zone(records::address::room_name(rooms_++));
  submit(output.commit);
  ask(realms_epoch_, std::move(output.queries));
}

void LocalWorld::step_zone(const std::string& name) {
  Hosted& hosted = zones_.at(name);
  if (lets_zones_sleep && hosted.slept < hosted.may_sleep && hosted.input.ByteSizeLong() == 0) {
    ++hosted.slept.count;
    return;
  }
  ++ticks_taken[name];
  sim::TickInput input = std::exchange(hosted.input, {});
  input.set_slept(static_cast<std::uint32_t>(std::exchange(hosted.slept, {}).count));
  sim::set_wall_time(input, clock, game_->settings.time_zone);
  sim::TickOutput output;
  hosted.twin.before_tick(hosted.zone, hosted.content, percent_of_ticks_checkpointed);
  hosted.zone.step(input, output);
  hosted.twin.follow(hosted.zone, input, output);
  hosted.may_sleep = output.may_sleep;
  for (std::size_t index = 0; index < output.packets.size(); ++index) {
    if (LocalPlayer* player = player_on(raw(output.packets.connection(index))))
      player->hear(output.packets.frames(index));
  }
  for (const records::Envelope& envelope : output.envelopes) publish(envelope);
  for (const sim::LogLine& line : output.log) log.push_back(line.text);
  submit(output.commit);
  ask(hosted.epoch, std::move(output.queries));
  if (on_tick) on_tick(name, input);
}

void LocalWorld::submit(const std::optional<records::Commit>& commit) {
  if (!commit) return;
  ++commits[commit->owner()];
  Job whole{*commit, commit->number()};
  if (weather.splits_commits) {
    records::Commit half;
    half.set_owner(commit->owner());
    half.set_epoch(commit->epoch());
    half.set_number(2 * commit->number() - 1);
    whole.commit.set_number(2 * commit->number());
    if (commit->characters_size() > 1) {
      *half.add_characters() = commit->characters(0);
      whole.commit.mutable_characters()->DeleteSubrange(0, 1);
    }
    jobs_.push_back({half});
  }
  jobs_.push_back(std::move(whole));
}

void LocalWorld::ask(std::uint64_t epoch, std::vector<records::Query> queries) {
  if (!queries.empty()) jobs_.emplace_back(Job{.queries = std::move(queries)}).commit.set_epoch(epoch);
}

void LocalWorld::answer(const Job& job) {
  for (const records::Query& query : job.queries) {
    records::Answer answer = store_->answer(query);
    if (query.has_http() && service) *answer.mutable_http() = service(query.http());
    if (job.commit.epoch() == realms_epoch_) *realm_input_.add_answers() = answer;
    for (auto& [name, hosted] : zones_) {
      if (hosted.epoch == job.commit.epoch()) *hosted.input.add_answers() = answer;
    }
  }
}

void LocalWorld::work_on_first_job() {
  Job& job = jobs_.front();
  if (!job.queries.empty()) {
    answer(job);
    return jobs_.pop_front();
  }
  if (!std::exchange(job.is_stored, true)) {
    if (store_->commit(job.commit) == store::CommitResult::fenced || job.number == 0) jobs_.pop_front();
    return;
  }
  if (job.commit.owner() == records::address::realm) realm_input_.set_stored_commit(job.number);
  for (auto& [name, hosted] : zones_) {
    if (hosted.epoch == job.commit.epoch()) hosted.input.set_stored_commit(job.number);
  }
  for (const records::Envelope& envelope : job.commit.envelopes()) publish(envelope);
  jobs_.pop_front();
}

void LocalWorld::publish(const records::Envelope& envelope) {
  if (envelope.has_order_outcome()) return outcomes.push_back(envelope.order_outcome());
  if (envelope.to() == records::address::gateway) return deliver(envelope);
  if (chance(weather.percent_dropped)) return;
  for (int copies = chance(weather.percent_repeated) ? 2 : 1; copies > 0; --copies) {
    in_flight_.emplace(now_ + random_.between(0, weather.longest_delay), envelope);
  }
}

void LocalWorld::deliver(const records::Envelope& envelope) {
  if (envelope.to() == records::address::realm) *realm_input_.add_envelopes() = envelope;
  for (auto& [name, hosted] : zones_) {
    if (envelope.to() == records::address::zone(name)) *hosted.input.add_envelopes() = envelope;
  }
  if (LocalPlayer* seated = player_on(envelope.seated().connection()))
    seated->zone_ = envelope.seated().zone();
  for (const std::uint64_t connection : envelope.delivery().connections()) {
    if (LocalPlayer* listener = player_on(connection)) listener->hear(envelope.delivery().frames());
  }
  if (LocalPlayer* dismissed = player_on(envelope.dismiss().connection())) {
    dismissed->receive(wire::error(envelope.dismiss().code(), envelope.dismiss().message()));
    dismissed->disconnect();
  }
}

LocalPlayer* LocalWorld::player_on(std::uint64_t connection) {
  return connection != 0 && players_[connection - 1].connected_ ? &players_[connection - 1] : nullptr;
}

}  // namespace passerby::test
