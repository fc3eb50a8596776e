#include "sim/features/instances/instances.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include "sim/core/scripting/packed_value.hpp"

namespace passerby::sim {
namespace {

/// However short the idle time, its first player must have the time to arrive.
constexpr std::chrono::seconds time_to_arrive{5};
constexpr std::chrono::seconds longest_wait_for_rooms{10};
constexpr std::chrono::minutes longest_empty_home{1};
/// Each new party can have a new instance, so without this two players could take up every room.
constexpr std::size_t most_per_founder = 4;

/// The quotes of a string keep it apart from a number.
std::string owner_of_home(const std::string& map, const records::ScriptValue& key) {
  return fmt::format("home/{}/{}", map, to_literal(key).spelling());
}

std::string key_of(const records::InstanceRequest& request) {
  if (request.has_home()) return owner_of_home(request.maps(0), request.home());
  return fmt::format("{}/{}", request.owner(),
                     fmt::join(std::set(request.maps().begin(), request.maps().end()), "/"));
}

}  // namespace

void Instances::plug_into(RealmHooks& hooks) {
  using Envelope = records::Envelope;
  hooks.starting.subscribe(this, &Instances::recover);
  hooks.handing_over.subscribe([this](records::Handover& handover) { hand_over(handover); });
  hooks.beginning.subscribe([this](Tick tick) { now_ = tick; });
  hooks.upkeep.subscribe([this](Tick) {
    close_expired();
    answer_requests();
    output_.rooms = rooms_.size();
  });
  hooks.counting_time.subscribe([this](bool& is_counting) {
    is_counting |= !instances_.empty() || !requests_.empty() || !expected_.empty();
  });

  hooks.envelopes[Envelope::kOpened].subscribe(
      [this](const Envelope& it) { on_opened(it.from(), it.opened()); });
  hooks.envelopes[Envelope::kInstanceRequest].subscribe(
      [this](const Envelope& it) { on_request(it.from(), it.instance_request()); });
  hooks.envelopes[Envelope::kVacated].subscribe(
      [this](const Envelope& it) { on_vacated(it.from(), it.vacated()); });
  hooks.envelopes[Envelope::kCloseInstance].subscribe(
      [this](const Envelope& it) { close(it.close_instance()); });

  hooks.departed.subscribe([this](const records::Departed& departed) {
    if (departed.has_visit()) expect(CharacterId{departed.character().id()}, departed.visit());
  });
  hooks.seating.subscribe([this](CharacterId character, records::Seat& seat, records::Admit& order) {
    const std::optional<Spot> inside = claim_spot(character);
    if (!inside) return;
    seat.set_zone(inside->room);
    *order.mutable_inside() = inside->place;
  });
}

void Instances::recover(const records::Recovery& stored) {
  for (const records::Entry& entry : stored.entries()) {
    while (rooms_.size() < entry.rooms()) rooms_.push_back({records::address::room_name(rooms_.size())});
  }
  take_over(stored.handover());
  for (Room& room : rooms_) {
    if (room.instance != 0) continue;
    // It may still have its map, or an order to take one on its way.
    room.may_have_any_home = true;
    vacate(room);
  }
  output_.rooms = rooms_.size();
}

void Instances::on_request(const std::string& from, const records::InstanceRequest& request) {
  requests_.push_back({from, request, now_ + content_->rules.rate.covering(longest_wait_for_rooms)});
}

void Instances::answer_requests() {
  std::size_t promised = 0;
  for (Request& request : std::exchange(requests_, {})) {
    const std::uint64_t id = find_or_make(request.asked);
    if (id == 0 && now_ < request.expires && provide_rooms(promised + request.asked.maps_size())) {
      promised += request.asked.maps_size();
      requests_.push_back(std::move(request));
      continue;
    }
    if (id != 0) instances_.at(id).last_used = now_ + content_->rules.rate.covering(time_to_arrive);
    records::Envelope envelope = records::envelope_to(request.from);
    envelope.mutable_instance_answer()->set_request(request.asked.request());
    envelope.mutable_instance_answer()->set_instance(id);
    committer_.send(std::move(envelope));
    if (const auto read = homes_read_.find(key_of(request.asked)); read != homes_read_.end() && read->second)
      homes_read_.erase(read);
  }
}

void Instances::on_vacated(const std::string& from, std::uint64_t order) {
  if (Room* room = room_at(from); room != nullptr && room->order == order) room->set_free();
}

void Instances::on_opened(const std::string& from, const records::Opened& opened) {
  Room* room = room_at(from);
  // An order that it has not read yet will come again.
  if (room == nullptr || room->order > opened.read()) return;
  if (room->instance != 0) return close(room->instance);
  room->set_free();
}

void Instances::close(std::uint64_t instance) {
  const auto closed = instances_.extract(instance);
  if (!closed) return;
  by_key_.erase(closed.mapped().key);
  for (const auto& [map, room] : closed.mapped().rooms) vacate(rooms_[room]);
}

void Instances::close_expired() {
  for (auto next = expected_.begin(); next != expected_.end();) {
    const auto& [character, expectation] = *next++;
    if (now_ >= expectation.ends) std::ignore = claim_spot(CharacterId{character});
  }
  for (auto next = instances_.begin(); next != instances_.end();) {
    auto& [id, instance] = *next++;
    if (is_occupied(instance)) instance.last_used = now_;
    const bool is_idle = instance.expected == 0 && now_ >= instance.last_used + instance.longest_idle;
    if (now_ >= instance.ends || is_idle) close(id);
  }
}

void Instances::expect(CharacterId character, const records::Visit& visit) {
  std::ignore = claim_spot(character);
  const auto instance = instances_.find(visit.instance());
  if (instance == instances_.end()) return;
  ++instance->second.expected;
  expected_[character] = {visit, now_ + content_->rules.rate.covering(content_->rules.reconnect_grace)};
}

std::optional<Instances::Spot> Instances::claim_spot(CharacterId character) {
  const auto expectation = expected_.extract(character);
  if (!expectation) return std::nullopt;
  const records::Visit& visit = expectation.mapped().visit;
  const auto instance = instances_.find(visit.instance());
  if (instance == instances_.end()) return std::nullopt;
  --instance->second.expected;
  const auto room = instance->second.rooms.find(visit.place().zone());
  if (room == instance->second.rooms.end()) return std::nullopt;
  return Spot{rooms_[room->second].name, visit.place()};
}

std::uint64_t Instances::find_or_make(const records::InstanceRequest& request) {
  const std::string key = key_of(request);
  if (const auto known = by_key_.find(key); known != by_key_.end()) return known->second;
  const records::Home* home = request.has_home() ? read_home(key, request) : nullptr;
  if (request.has_home() && home == nullptr) return 0;
  close_surplus_of(CharacterId{request.character()});
  return make(key, request, home);
}

const records::Home* Instances::read_home(const std::string& key, const records::InstanceRequest& request) {
  // It stays under the name that its map had when it first stored anything.
  records::Query query;
  auto& owners = *query.mutable_home()->mutable_names();
  for (const auto& [old, now] : content_->renames.maps) {
    if (now == request.maps(0)) *owners.Add() = owner_of_home(old, request.home());
  }
  *owners.Add() = key;
  for (const Room& room : rooms_) {
    const bool has_it = std::count(owners.begin(), owners.end(), room.home) > 0;
    if (has_it) close(room.instance);
    if (has_it || room.may_have_any_home) return nullptr;
  }
  const auto [read, is_new] = homes_read_.try_emplace(key);
  if (is_new)
    store_.ask(std::move(query), [this, key](const records::Answer& answer, Task*) {
      const bool is_wanted =
          std::ranges::any_of(requests_, [&](const Request& each) { return key_of(each.asked) == key; });
      answer.has_home() && is_wanted ? void(homes_read_[key] = answer.home()) : void(homes_read_.erase(key));
    });
  return read->second ? &*read->second : nullptr;
}

std::uint64_t Instances::make(const std::string& key, const records::InstanceRequest& request,
                              const records::Home* home) {
  const std::vector<std::size_t> free = free_rooms(static_cast<std::size_t>(request.maps_size()));
  if (std::ssize(free) < request.maps_size()) return 0;
  const std::uint64_t id = by_key_[key] = committer_.new_id();
  const TickRate rate = content_->rules.rate;
  Instance& instance =
      instances_[id] = {.key = key,
                        .founder = CharacterId{request.character()},
                        .ends = now_ + rate.covering(std::chrono::milliseconds(request.lifetime_ms())),
                        .longest_idle = rate.covering(std::chrono::milliseconds(request.idle_ms()))};
  records::Furnish order;
  order.set_instance(id);
  if (home != nullptr) {
    instance.ends = Instance::never;
    instance.longest_idle = rate.covering(longest_empty_home);
    *order.mutable_home() = *home;
    *order.mutable_home()->mutable_key() = request.home();
  }
  for (const std::string& map : request.maps()) {
    const std::size_t room = instance.rooms[map] = free[order.parts_size()];
    records::Furnish::Part& part = *order.add_parts();
    part.set_map(map);
    part.set_room(rooms_[room].name);
  }
  for (const auto& [map, index] : instance.rooms) {
    Room& room = rooms_[index];
    records::Envelope envelope = records::envelope_to(records::address::zone(room.name));
    *envelope.mutable_furnish() = order;
    envelope.mutable_furnish()->set_map(map);
    variables_.follow(envelope.to(), *envelope.mutable_furnish());
    room.instance = id;
    room.home = order.home().owner();
    room.order = committer_.send(std::move(envelope));
  }
  return id;
}

std::vector<std::size_t> Instances::free_rooms(std::size_t wanted) const {
  std::vector<std::size_t> free;
  const std::size_t usable = std::min(rooms_.size(), content_->rules.most_rooms);
  for (std::size_t index = 0; index < usable && free.size() < wanted; ++index) {
    if (rooms_[index].order == 0) free.push_back(index);
  }
  return free;
}

bool Instances::provide_rooms(std::size_t wanted) {
  const std::size_t most = content_->rules.most_rooms;
  const auto usable = std::span(rooms_).first(std::min(rooms_.size(), most));
  auto spare = static_cast<std::size_t>(std::ranges::count(usable, std::uint64_t{0}, &Room::instance));
  if (spare + (most - usable.size()) < wanted) return false;
  for (; spare < wanted; ++spare) {
    // It counts as free only once it has answered, so nobody is sent to one that could not be opened.
    vacate(rooms_.emplace_back(Room{records::address::room_name(rooms_.size())}));
    records::Entry entry;
    entry.set_key("rooms");
    entry.set_rooms(static_cast<std::uint32_t>(rooms_.size()));
    committer_.put(entry);
  }
  return true;
}

void Instances::close_surplus_of(CharacterId founder) {
  std::vector<std::uint64_t> deserted;
  for (const auto& [id, instance] : instances_) {
    if (instance.founder == founder && instance.expected == 0 && !is_occupied(instance))
      deserted.push_back(id);
  }
  if (deserted.size() >= most_per_founder) close(deserted.front());
}

bool Instances::is_occupied(const Instance& instance) const {
  return std::ranges::any_of(instance.rooms, [this](const auto& part) {
    return directory_.occupancy().contains(rooms_[part.second].name);
  });
}

void Instances::vacate(Room& room) {
  records::Envelope envelope = records::envelope_to(records::address::zone(room.name));
  envelope.set_vacate(true);
  variables_.unfollow(envelope.to());
  room.instance = 0;
  room.order = committer_.send(std::move(envelope));
}

Instances::Room* Instances::room_at(const std::string& address) {
  const auto found =
      std::ranges::find(rooms_, address, [](const Room& room) { return records::address::zone(room.name); });
  return found == rooms_.end() ? nullptr : &*found;
}

}  // namespace passerby::sim
