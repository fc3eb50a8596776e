#include "protocol/client/view.hpp"

#include <algorithm>
#include <cmath>

#include "protocol/framing.hpp"

namespace passerby::client {
namespace {

void expect(bool consistent, const char* problem) {
  if (!consistent) throw wire::ProtocolError("bad_snapshot", problem);
}

bool same(const wire::Entity& ours, const wire::Entity& theirs) {
  const auto near = [](double a, double b) { return std::abs(a - b) < 1e-6; };
  return ours.kind() == theirs.kind() && ours.name() == theirs.name() && ours.item() == theirs.item() &&
         ours.count() == theirs.count() && ours.npc_kind() == theirs.npc_kind() &&
         ours.vitals().SerializeAsString() == theirs.vitals().SerializeAsString() &&
         ours.figure().SerializeAsString() == theirs.figure().SerializeAsString() &&
         ours.master() == theirs.master() && ours.shoved() == theirs.shoved() && near(ours.x(), theirs.x()) &&
         near(ours.y(), theirs.y()) && near(ours.vx(), theirs.vx()) && near(ours.vy(), theirs.vy());
}

}  // namespace

void View::apply(const wire::ServerMessage& message) {
  wire::keep_up(panels_, message);
  if (message.has_snapshot()) {
    apply(message.snapshot());
  } else if (message.has_teleport()) {
    epoch_ = message.teleport().epoch();
  } else if (message.has_welcome()) {
    welcome_ = message.welcome();
    epoch_ = welcome_.epoch();
    tick_ = welcome_.tick();
    objects_.clear();
  }
}

void View::apply(const wire::Snapshot& snapshot) {
  tick_ = snapshot.tick();
  for (const wire::Entity& entity : snapshot.enter()) {
    expect(objects_.try_emplace(entity.id(), Sighting{entity, tick_}).second, "an object entered twice");
  }
  for (const wire::Entity& entity : snapshot.update()) {
    const auto known = objects_.find(entity.id());
    expect(known != objects_.end(), "an object out of view was updated");
    Sighting& sighting = known->second;
    sighting.tick = tick_;
    if (entity.has_kind()) {
      sighting.entity = entity;
    } else {
      sighting.entity.set_x(entity.x());
      sighting.entity.set_y(entity.y());
      sighting.entity.set_vx(entity.vx());
      sighting.entity.set_vy(entity.vy());
    }
  }
  for (const std::uint32_t id : snapshot.leave()) {
    expect(objects_.erase(id) == 1, "an object out of view left");
  }
}

std::optional<wire::Entity> View::at(std::uint32_t id, std::uint32_t tick) const {
  const auto known = objects_.find(id);
  if (known == objects_.end()) return std::nullopt;
  wire::Entity entity = known->second.entity;
  const auto ticks = static_cast<std::int32_t>(tick - known->second.tick);
  const double seconds = static_cast<double>(ticks) / welcome_.rate();
  entity.set_x(entity.x() + entity.vx() * seconds);
  entity.set_y(entity.y() + entity.vy() * seconds);
  return entity;
}

std::optional<wire::Entity> View::find(std::string_view name) const {
  for (const auto& [id, sighting] : objects_) {
    if (sighting.entity.name() == name) return find(id);
  }
  return std::nullopt;
}

std::vector<wire::Entity> View::all(std::string_view kind) const {
  std::vector<wire::Entity> found;
  for (const auto& [id, sighting] : objects_) {
    if (sighting.entity.kind() == kind) found.push_back(find(id).value_or(sighting.entity));
  }
  return found;
}

bool View::agrees_with(const wire::View& truth) const {
  return std::cmp_equal(truth.objects_size(), objects_.size()) &&
         std::ranges::all_of(truth.objects(), [&](const wire::Entity& theirs) {
           const std::optional<wire::Entity> ours = at(theirs.id(), truth.tick());
           return ours && same(*ours, theirs);
         });
}

}  // namespace passerby::client
