#include "runtime/cluster/cluster_host.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <future>

#include <ranges>
#include "runtime/cluster/relay.hpp"

namespace passerby::runtime::cluster {

namespace {

constexpr std::chrono::milliseconds round_interval{500};
/// They are also read when an operator changes one. This is for a node that missed that.
constexpr std::chrono::seconds clearance_interval{5};
constexpr std::chrono::seconds time_to_hand_over{5};
/// Nodes tend to start together, and a zone should not move once for each.
constexpr std::chrono::seconds quiet_before_evening{2};
constexpr std::size_t most_departed = 16;

std::string name_for(const content::Settings& settings, std::uint16_t port) {
  std::array<char, 256> host{};
  gethostname(host.data(), host.size() - 1);
  return settings.node_name.empty() ? fmt::format("{}:{}", host.data(), port) : settings.node_name;
}

std::string in_words(const std::string& owner) {
  return zone_at(owner).value_or("the realm");
}

}  // namespace

ClusterHost::ClusterHost(const content::Game& game, Membership& membership, Zones& zones, Gateway& gateway,
                         store::Store& store, Services services, net::EventLoop& network)
    : name_(name_for(game.settings, gateway.port().address().port)),
      membership_(membership),
      zones_(zones),
      gateway_(gateway),
      store_(store),
      services_(services),
      streams_(self(), services.bus, gateway, network),
      nudges_(services.bus, address_of(port::host, self()),
              [this](const records::Envelope& news) { on_news(news); }) {
  membership_.describe(game);
}

void ClusterHost::start() {
  membership_.join(name_);
  services_.log.info("joined the cluster as " + name_);
  // The first round is waited for, so that a node which is alone has its zones when it says that it is ready.
  std::packaged_task<void()> first([this] { make_round(); });
  const std::future<void> done = first.get_future();
  thread_.post([&first] { first(); });
  done.wait();
  nudge_everyone();
}

void ClusterHost::reload(const content::Game& game) {
  const std::scoped_lock lock(opening_);
  membership_.describe(game);
  zones_.reload(game.content);
}

void ClusterHost::on_fenced(const std::string& owner, std::uint64_t epoch) {
  thread_.post([this, owner, epoch] {
    if (held_.contains(owner) && held_.at(owner).epoch == epoch) drop(owner);
  });
}

bool ClusterHost::finish(std::chrono::seconds patience) {
  halt();
  for (Gate& gate : gateway_.gates()) gate.see_everyone_off();
  // The realm last, since it hears of those who log out.
  std::vector<std::string> owners;
  for (const auto& [owner, holding] : held_ | std::views::reverse) owners.push_back(owner);
  Removal removal(zones_, services_.store, self());
  ClusterState others;
  try {
    membership_.announce_draining();
    removal.pause(owners);
    others = read_state();
  } catch (const store::StoreError& error) {
    services_.log.error(std::string("cannot tell the other nodes: ") + error.what());
  }
  const std::map<std::string, NodeId> plan = plan_leases(others);
  for (const std::string& owner : owners)
    close(removal, owner, plan.contains(owner) ? &others.nodes.at(plan.at(owner)) : nullptr);
  if (!removal.await_store(patience)) return false;
  try {
    for (const std::string& owner : owners) removal.release(membership_.leases(), owner);
    membership_.leave();
    nudge_everyone();
    services_.log.info(!plan.empty() ? "handed everything over" : "no other node is left");
  } catch (const store::StoreError& error) {
    services_.log.warning(std::string("the others must wait for this node's lease to end: ") + error.what());
  }
  return true;
}

ClusterState ClusterHost::cluster_state() const {
  const std::scoped_lock lock(chart_mutex_);
  return cluster_state_;
}

ClusterStatus ClusterHost::status() const {
  const bus::NatsBus::Status nats = membership_.bus().status();
  return {.has_lease = membership_.is_in_good_standing(),
          .is_linked = nats.is_connected,
          .has_failed_zones = !membership_.card().failures().empty(),
          .envelopes_dropped = nats.dropped,
          .gaps = streams_.gaps()};
}

void ClusterHost::place(const std::string& owner, const std::string& node_name) {
  membership_.leases().place(owner, node_name);
  nudge_everyone();
}

void ClusterHost::make_round() {
  is_hurried_ = false;
  timer_.fire_at(net::Clock::now() + round_interval);
  for (const bool is_expelled = is_expelled_.exchange(false); is_expelled && !held_.empty();)
    drop(std::string(held_.begin()->first));
  if (!membership_.is_in_good_standing()) return;
  try {
    if (membership_.may_judge_others()) {
      const std::vector<std::string> expelled = membership_.leases().expel_the_silent();
      for (const std::string& name : expelled)
        services_.log.warning(name + " has fallen silent, and has lost its leases");
      if (!expelled.empty()) nudge_everyone();
    }
    settle(read_state());
    tell_the_departed();
    if (net::Clock::now() >= next_clearances_) {
      next_clearances_ = net::Clock::now() + clearance_interval;
      gateway_.enforce_clearances(store_);
    }
    last_problem_.clear();
  } catch (const std::exception& error) {
    if (std::exchange(last_problem_, error.what()) != error.what())
      services_.log.error("cannot see to this node's zones: " + last_problem_);
  }
}

ClusterState ClusterHost::read_state() {
  ClusterState cluster_state = membership_.leases().cluster_state();
  std::vector<std::string> missing{records::address::realm};
  const sim::ContentRef content = zones_.content();
  for (const std::string& name : content->zone_names()) missing.push_back(records::address::zone(name));
  for (std::size_t room = 0; room < rooms_wanted_; ++room)
    missing.push_back(records::address::zone(records::address::room_name(room)));
  std::erase_if(missing, [&](const std::string& owner) { return cluster_state.leases.contains(owner); });
  if (!missing.empty()) {
    membership_.leases().offer(missing);
    cluster_state = membership_.leases().cluster_state();
    nudge_everyone();
  }
  const std::scoped_lock lock(chart_mutex_);
  for (const auto& [node, card] : cluster_state_.nodes) {
    if (!cluster_state.nodes.contains(node) && node != self()) departed_.push_back(node);
  }
  for (const auto& [node, card] : cluster_state.nodes) {
    if (!cluster_state_.nodes.contains(node)) last_join_ = net::Clock::now();
  }
  std::erase_if(departed_, [&](NodeId node) { return cluster_state.nodes.contains(node); });
  while (departed_.size() > most_departed) departed_.pop_front();
  return cluster_state_ = cluster_state;
}

void ClusterHost::settle(ClusterState cluster_state) {
  note_differences(cluster_state);
  for (const auto& [owner, lease] : cluster_state.leases) {
    if (held_.contains(owner) && lease.holder != self()) drop(owner);
  }
  if (!cluster_state.nodes.contains(self())) return;
  // It knows itself better than its last renewal does. While NATS is gone for a moment, or for all, nothing
  // need move.
  cluster_state.nodes[self()] = membership_.card();
  cluster_state.nodes[self()].set_is_cut_off(membership_.is_stranded());

  bool has_changed = false;
  for (const auto& [owner, planned] : plan_leases(cluster_state)) {
    const std::optional<NodeId> holder = cluster_state.leases[owner].holder;
    if (holder == self() && should_let_go(owner, planned)) {
      hand_over(owner, cluster_state.nodes.at(planned));
      // The plan is out of date now.
      return nudge_everyone();
    }
    if (planned == self() && holder.value_or(self()) == self() && !held_.contains(owner)) {
      take(owner);
      has_changed = true;
    }
  }
  has_changed ? nudge_everyone() : even_out(cluster_state);
}

void ClusterHost::note_differences(const ClusterState& cluster_state) {
  const std::string own = membership_.card().content();
  std::map<NodeId, std::string> differences;
  for (const auto& [node, card] : cluster_state.nodes) {
    if (node == self() || card.content() == own) continue;
    differences[node] = card.content() + own;
    if (differences_[node] != differences[node])
      services_.log.warning(fmt::format("{} has different content: {}, and this node has {}", card.name(),
                                        card.content(), own));
  }
  differences_ = std::move(differences);
}

bool ClusterHost::should_let_go(const std::string& owner, NodeId planned) const {
  if (planned != self()) return true;
  const std::optional<std::string> zone = zone_at(owner);
  return zone && held_.contains(owner) && held_.at(owner).lacks_its_map &&
         zones_.content()->maps.contains(*zone);
}

/// If two nodes each gave up a zone for the same gap, one of those would only go to the other or come back.
void ClusterHost::even_out(const ClusterState& cluster_state) {
  if (net::Clock::now() < last_join_ + quiet_before_evening || !spare_zone(cluster_state)) return;
  membership_.leases().unless_another_does([this] {
    const std::optional<std::string> owner = spare_zone(read_state());
    if (!owner) return;
    // It has no players to see off if the next node turns out to be unlike this one.
    hand_over(*owner, membership_.card());
    nudge_everyone();
  });
}

std::optional<std::string> ClusterHost::spare_zone(const ClusterState& cluster_state) const {
  const std::vector<std::string> surplus = surplus_of(cluster_state, self());
  if (surplus.empty()) return std::nullopt;
  // A zone stands still while it moves, so for the sake of evenness only an empty one does.
  for (const auto& [name, zone] : zones_.running()) {
    const std::string owner = records::address::zone(name);
    if (std::ranges::binary_search(surplus, owner) && zone->status().census.players == 0) return owner;
  }
  return std::nullopt;
}

void ClusterHost::take(const std::string& owner) {
  std::optional<records::Recovery> stored =
      membership_.leases().take(owner, zones_.content()->former_addresses(owner));
  if (!stored) return;
  try {
    const std::scoped_lock lock(opening_);
    if (resume(owner, *stored)) return services_.log.info("took over " + in_words(owner) + ", as it was");
    stored->clear_handover();
    open(owner, *stored);
    services_.log.info("took over " + in_words(owner));
  } catch (const std::exception& error) {
    services_.log.error(fmt::format("cannot run {}, and leaves it to others until a reload: {}",
                                    in_words(owner), error.what()));
    membership_.note_failure(owner);
    membership_.leases().release(owner);
  }
}

bool ClusterHost::resume(const std::string& owner, const records::Recovery& stored) try {
  // Nodes' ids are epochs too. What is older than this node is from before a stop of the whole world.
  const records::Handover& handover = stored.handover();
  if (handover.epoch() < raw(self())) return false;
  if (handover.has_zone() && handover.zone().fingerprint() != fingerprint_of(membership_.card()))
    return false;
  open(owner, stored);
  return true;
} catch (const std::exception& error) {
  services_.log.warning(
      fmt::format("starts {} again, since it cannot go on: {}", in_words(owner), error.what()));
  return false;
}

void ClusterHost::open(const std::string& owner, const records::Recovery& stored) {
  const sim::ContentRef content = zones_.content();
  const std::optional<std::string> zone = zone_at(owner);
  if (zone) {
    zones_.open(content, *zone, stored, std::make_shared<memory::Pool>(content->rules.zone_pages()),
                std::make_unique<Relay>(*zone, stored, content->rules.rate, services_.bus));
  } else {
    zones_.open_realm(stored, sim::Gateways::many, [this](std::size_t count) {
      if (rooms_wanted_.exchange(count) < count) hurry();
    });
  }
  zones_.start_new();
  held_[owner] = {stored.epoch(), zone && !content->maps.contains(*zone)};
}

void ClusterHost::drop(const std::string& owner) {
  services_.log.warning("lost the lease of " + in_words(owner));
  if (const std::optional<std::string> zone = zone_at(owner)) {
    zones_.remove(*zone)->abandon();
  } else {
    zones_.remove_realm();
  }
  held_.erase(owner);
}

void ClusterHost::close(Removal& removal, const std::string& owner, const records::NodeCard* successor) {
  const std::scoped_lock lock(opening_);
  const std::string own = fingerprint_of(membership_.card());
  held_.erase(owner);
  using enum Removal::Fate;
  removal.close(owner,
                successor == nullptr                ? ends
                : fingerprint_of(*successor) == own ? goes_on
                                                    : restarts,
                own);
}

void ClusterHost::hand_over(const std::string& owner, const records::NodeCard& successor) {
  Removal removal(zones_, services_.store, NodeId());
  removal.pause({owner});
  close(removal, owner, &successor);
  if (!removal.await_store(time_to_hand_over))
    throw std::runtime_error("the last commit of " + in_words(owner) + " is not stored yet");
  removal.release(membership_.leases(), owner);
  services_.log.info("handed over " + in_words(owner));
}

void ClusterHost::nudge_everyone() {
  const ClusterState known = cluster_state();
  for (const auto& [node, card] : known.nodes) {
    records::Envelope envelope = records::envelope_to(address_of(port::host, node));
    envelope.set_nudge(true);
    services_.bus.publish(envelope);
  }
}

void ClusterHost::tell_the_departed() {
  for (const NodeId node : departed_) {
    records::Envelope envelope = records::envelope_to(address_of(port::host, node));
    envelope.set_expelled(true);
    services_.bus.publish(envelope);
  }
}

/// While the database is gone for all, the world goes on. If it is gone for this node alone, its zones run
/// elsewhere by now.
void ClusterHost::on_news(const records::Envelope& news) {
  if (news.has_expelled() && !membership_.is_in_good_standing()) is_expelled_ = true;
  hurry();
}

void ClusterHost::hurry() {
  if (!is_hurried_.exchange(true)) thread_.post([this] { make_round(); });
}

}  // namespace passerby::runtime::cluster
