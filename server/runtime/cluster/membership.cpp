#include "runtime/cluster/membership.hpp"

#include <filesystem>

#include "content/published/publication.hpp"
#include "runtime/build.hpp"
#include "runtime/files.hpp"
#include "sim/core/state.hpp"
#include "store/store.hpp"

namespace passerby::runtime::cluster {

namespace {

constexpr std::chrono::milliseconds renewal_interval{500};

/// The same wherever the game's folder lies.
std::string digest_of_files(const content::Game& game) {
  constexpr std::size_t digits_shown = 12;
  std::multiset<std::string> files;
  for (const std::filesystem::path path : game.sources) {
    if (is_regular_file(path))
      files.insert(path.filename().string() + content::digest_of(read_whole_file(path)));
  }
  std::string all;
  for (const std::string& file : files) all += file;
  return content::digest_of(all).substr(0, digits_shown);
}

}  // namespace

Membership::Membership(const content::Settings& settings, const store::postgres::Address& database,
                       NodeId self, Log& log)
    : self_(self),
      term_(settings.lease),
      nats_outage_(log, "NATS is out of reach, and will be tried again", "NATS is back"),
      lease_outage_(log, "cannot renew this node's lease, and will keep trying", "renewing works again"),
      leases_(database, self),
      bus_(settings.nats, leases_.world_id(), self) {
  card_.set_build(this_build());
}

records::NodeCard Membership::card() const {
  const std::scoped_lock lock(mutex_);
  return card_;
}

void Membership::describe(const content::Game& game) {
  const std::string digest = digest_of_files(game);
  const std::scoped_lock lock(mutex_);
  card_.set_content(digest);
  StateHash rules;
  sim::hash_state(rules, game.content->rules);
  card_.set_rules(rules.value());
  card_.clear_failures();
  card_.clear_maps();
  for (const std::string& name : game.content->zone_names()) card_.add_maps(name);
}

void Membership::note_failure(const std::string& owner) {
  const std::scoped_lock lock(mutex_);
  card_.add_failures(owner);
}

void Membership::join(const std::string& name) {
  {
    const std::scoped_lock lock(mutex_);
    card_.set_name(name);
  }
  renew();
  thread_.post([this] { keep_renewing(); });
}

void Membership::announce_draining() {
  {
    const std::scoped_lock lock(mutex_);
    card_.set_is_draining(true);
  }
  renew();
}

void Membership::leave() {
  thread_.join();
  leases_.leave();
}

bool Membership::is_in_good_standing() const {
  const std::scoped_lock lock(mutex_);
  return steady_since_ && net::Clock::now() < last_renewed_ + term_;
}

bool Membership::may_judge_others() const {
  const std::scoped_lock lock(mutex_);
  return steady_since_ && last_renewed_ >= *steady_since_ + term_ &&
         net::Clock::now() < last_renewed_ + term_;
}

bool Membership::is_stranded() const {
  const std::scoped_lock lock(mutex_);
  return card_.is_cut_off() && net::Clock::now() > last_linked_ + term_;
}

void Membership::renew() {
  leases_.renew(card(), term_);
  const net::Clock::time_point now = net::Clock::now();
  const std::scoped_lock lock(mutex_);
  if (!steady_since_ || now - last_renewed_ > std::chrono::milliseconds(term_) / 2) steady_since_ = now;
  last_renewed_ = now;
}

void Membership::keep_renewing() {
  timer_.fire_at(net::Clock::now() + renewal_interval);
  const bus::NatsBus::Status nats = bus_.status();
  nats.is_connected ? nats_outage_.end() : nats_outage_.note(nats.problem);
  {
    const std::scoped_lock lock(mutex_);
    if (nats.is_connected) last_linked_ = net::Clock::now();
    card_.set_is_cut_off(!nats.is_connected);
  }
  try {
    renew();
    lease_outage_.end();
  } catch (const store::StoreError& error) {
    lease_outage_.note(error.what());
    const std::scoped_lock lock(mutex_);
    steady_since_.reset();
  }
}

}  // namespace passerby::runtime::cluster
