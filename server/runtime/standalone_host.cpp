#include "runtime/standalone_host.hpp"

#include "runtime/gateway/direct_outlet.hpp"

namespace passerby::runtime {
namespace {

/// Those of the public copies that the realm has ever opened. One that the game no longer has may still hold
/// items.
std::vector<std::string> rooms_of_copies(const records::Recovery& realm) {
  const std::string prefix = records::address::zone("");
  std::vector<std::string> names;
  for (const records::Entry& entry : realm.entries()) {
    if (!entry.cursor().peer().starts_with(prefix)) continue;
    std::string name = entry.cursor().peer().substr(prefix.size());
    if (records::address::is_room_name(name) && !records::address::is_instances_room(name))
      names.push_back(std::move(name));
  }
  return names;
}

}  // namespace

StandaloneHost::StandaloneHost(Zones& zones, Gateway& gateway, Services services, std::function<void()> stop)
    : zones_(zones), gateway_(gateway), services_(services), stop_(std::move(stop)) {
  const records::Recovery realm = services_.store.claim(records::address::realm);
  zones_.open_realm(realm, sim::Gateways::one, [this](std::size_t count) { need_rooms(count); });
  const sim::ContentRef content = zones_.content();
  open_missing(content, content->zone_names());
  open_missing(content, rooms_of_copies(realm));
}

void StandaloneHost::start() {
  const std::scoped_lock lock(opening_);
  zones_.start_new();
}

void StandaloneHost::reload(const content::Game& game) {
  const std::scoped_lock lock(opening_);
  if (is_finished_) throw std::runtime_error("the server is stopping");
  open_missing(game.content, game.content->zone_names());
  zones_.reload(game.content);
  zones_.start_new();
}

void StandaloneHost::on_fenced(const std::string& owner, std::uint64_t /*epoch*/) {
  services_.log.error("another server has taken over " + owner);
  is_fenced_ = true;
  stop_();
}

bool StandaloneHost::finish(std::chrono::seconds patience) {
  zones_.remove_realm();
  {
    const std::scoped_lock lock(opening_);
    is_finished_ = true;
  }
  for (const auto& [name, zone] : zones_.running()) zone->close(std::nullopt);
  return services_.store.flush(patience) && !is_fenced_;
}

void StandaloneHost::open_missing(const sim::ContentRef& content, std::vector<std::string> names) {
  std::erase_if(names, [this](const std::string& name) { return zones_.has(name); });
  if (names.empty()) return;
  const auto pool =
      std::make_shared<memory::Pool>(memory::Pages{names.size() * content->rules.zone_pages().count});
  for (const std::string& name : names) open(content, name, pool);
}

void StandaloneHost::need_rooms(std::size_t count) {
  if (count <= rooms_ || is_opening_rooms_.exchange(true)) return;
  services_.store.post([this, count] {
    try {
      open_rooms(count);
      has_warned_of_rooms_ = false;
    } catch (const std::exception& error) {
      if (!services_.store.is_failing() && !has_warned_of_rooms_.exchange(true))
        services_.log.error(std::string("cannot open a room for an instance: ") + error.what());
    }
    is_opening_rooms_ = false;
  });
}

void StandaloneHost::open_rooms(std::size_t count) {
  const std::scoped_lock lock(opening_);
  const sim::ContentRef content = zones_.content();
  for (; rooms_ < count && !is_finished_; ++rooms_) {
    open(content, records::address::room_name(rooms_),
         std::make_shared<memory::Pool>(content->rules.zone_pages()));
    zones_.start_new();
  }
}

void StandaloneHost::open(const sim::ContentRef& content, const std::string& name,
                          std::shared_ptr<memory::Pool> pool) {
  const std::string address = records::address::zone(name);
  gateway_.add_zone(
      name, zones_.open(content, name, services_.store.claim(address, content->former_addresses(address)),
                        std::move(pool), std::make_unique<DirectOutlet>(gateway_, services_.bus)));
}

}  // namespace passerby::runtime
