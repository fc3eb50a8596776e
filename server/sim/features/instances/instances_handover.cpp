// How instances outlast the realm's move to another node.

#include "sim/features/instances/instances.hpp"

namespace passerby::sim {

void Instances::hand_over(records::Handover& handover) const {
  const auto in_ms = [rate = content_->rules.rate](Ticks span) {
    return std::chrono::ceil<std::chrono::milliseconds>(rate.duration_of(span)).count();
  };
  for (const auto& [id, instance] : instances_) {
    records::Handover::Instance& told = *handover.add_instances();
    told.set_id(id);
    told.set_key(instance.key);
    told.set_founder(raw(instance.founder));
    if (instance.ends != Instance::never) told.set_left_ms(in_ms({instance.ends.number - now_.number}));
    told.set_idle_ms(in_ms(instance.longest_idle));
    for (const auto& [map, index] : instance.rooms) {
      records::Handover::Instance::Room& room = *told.add_rooms();
      room.set_map(map);
      room.set_index(static_cast<std::uint32_t>(index));
      room.set_order(rooms_[index].order);
      told.set_home(rooms_[index].home);
    }
  }
  for (const auto& [character, expectation] : expected_)
    (*handover.mutable_expected())[raw(character)] = expectation.visit;
}

/// A room that has started again meanwhile says so, which ends its instance.
void Instances::take_over(const records::Handover& handover) {
  const auto in_ticks = [rate = content_->rules.rate](std::int64_t ms) {
    return rate.covering(std::chrono::milliseconds(ms));
  };
  for (const records::Handover::Instance& told : handover.instances()) {
    by_key_[told.key()] = told.id();
    Instance& instance = instances_[told.id()] = {
        .key = told.key(),
        .founder = CharacterId{told.founder()},
        .ends = told.has_left_ms() ? now_ + in_ticks(told.left_ms()) : Instance::never,
        .longest_idle = in_ticks(told.idle_ms())};
    for (const records::Handover::Instance::Room& part : told.rooms()) {
      Room& room = rooms_.at(instance.rooms[part.map()] = part.index());
      room.instance = told.id();
      room.order = part.order();
      room.home = told.home();
      variables_.follow(records::address::zone(room.name));
    }
  }
  for (const auto& [character, visit] : handover.expected()) expect(CharacterId{character}, visit);
}

}  // namespace passerby::sim
