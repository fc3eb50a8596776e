#include "runtime/zones.hpp"

#include <random>

namespace passerby::runtime {
namespace {

Seed unpredictable_seed() {
  std::random_device entropy;
  return Seed{std::uint64_t{entropy()} << 32 | entropy()};
}

}  // namespace

Zones::Zones(const sim::ContentRef& content, Services services, Gateway& gateway)
    : services_(services),
      gateway_(gateway),
      realm_(content, services, [this](std::size_t count) { need_rooms(count); }),
      content_(content) {
  open_missing(content);
}

void Zones::start() {
  const std::scoped_lock lock(opening_);
  realm_.start();
  start_new();
}

void Zones::reload(const sim::ContentRef& content) {
  const std::scoped_lock lock(opening_);
  open_missing(content);
  {
    const std::scoped_lock reading(mutex_);
    content_ = content;
  }
  // The realm first, so that it knows every map that a zone may send a player to.
  realm_.reload(content);
  for (auto& [name, zone] : opened_) zone.reload(content);
  start_new();
}

void Zones::close() {
  const std::scoped_lock lock(mutex_);
  for (const auto& [name, zone] : running_) zone->close();
}

std::vector<ZoneStatus> Zones::statuses() const {
  const std::scoped_lock lock(mutex_);
  std::vector<ZoneStatus> all;
  all.reserve(running_.size());
  for (const auto& [name, zone] : running_) all.push_back(zone->status());
  return all;
}

std::map<std::string, ZoneRunner*> Zones::running() const {
  const std::scoped_lock lock(mutex_);
  return running_;
}

sim::ContentRef Zones::content() const {
  const std::scoped_lock lock(mutex_);
  return content_;
}

void Zones::open_missing(const sim::ContentRef& content) {
  const auto is_missing = [this](const auto& map) { return !opened_.contains(map.first); };
  const auto count = static_cast<std::size_t>(std::ranges::count_if(content->maps, is_missing));
  if (count == 0) return;
  memory::Pool& pool = pools_.emplace_back(memory::Pages{count * content->rules.zone_pages().count});
  for (const auto& [name, map] : content->maps) open(content, name, pool);
}

void Zones::need_rooms(std::size_t count) {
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

void Zones::open_rooms(std::size_t count) {
  const std::scoped_lock lock(opening_);
  for (; rooms_ < count; ++rooms_) {
    // After a failure, the pool is there already.
    if (room_pools_.size() == rooms_) room_pools_.emplace_back(content_->rules.zone_pages());
    open(content_, records::address::room_name(rooms_), room_pools_.back());
    start_new();
  }
}

void Zones::open(const sim::ContentRef& content, const std::string& name, memory::Pool& pool) {
  const auto [zone, is_new] =
      opened_.try_emplace(name, content, name, pool, unpredictable_seed(), services_, gateway_);
  if (is_new) gateway_.add_zone(name, zone->second);
}

void Zones::start_new() {
  const std::scoped_lock lock(mutex_);
  for (auto& [name, zone] : opened_) {
    if (running_.emplace(name, &zone).second) zone.start();
  }
}

}  // namespace passerby::runtime
