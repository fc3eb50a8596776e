#include <list>
#include <memory>

#include "bench/layout_work.hpp"
#include "bench/meter.hpp"
#include "bench/peers/peer.hpp"

namespace passerby::bench {
namespace {

struct Transform {
  Vec position;
};

struct Motion {
  Vec velocity;
  std::uint32_t ticks_left;
};

struct Health {
  std::int64_t now;
  std::int64_t most;
};

struct Object {
  std::uint64_t id;
  std::string name;
  std::unique_ptr<Transform> transform;
  std::unique_ptr<Motion> motion;
  std::unique_ptr<Health> health;
};

/// The heap is fresh, so each object lies right after the last, with its components. It is their best case.
double time_components(const Trial& trial) {
  std::vector<std::unique_ptr<Object>> objects;
  objects.reserve(trial.size);
  while (objects.size() < trial.size) {
    objects.push_back(std::make_unique<Object>(
        Object{objects.size(), "extra", std::make_unique<Transform>(),
               std::make_unique<Motion>(Motion{{stride, 0}, UINT32_MAX}), std::make_unique<Health>()}));
  }
  Millitiles expected = 0;
  const Seconds tick = median_cpu_time(trial.duration, [&] {
    for (const std::unique_ptr<Object>& object : objects) {
      Motion& motion = *object->motion;
      if (motion.ticks_left == 0) continue;
      --motion.ticks_left;
      object->transform->position += motion.velocity;
    }
    expected += stride;
  });
  if (objects.back()->transform->position.x != expected) throw std::runtime_error("a walk went wrong");
  return nanoseconds_each(tick, trial.size);
}

struct Bullet {
  Vec position;
  Vec velocity;
  std::uint32_t id;
  std::int32_t ticks_left;
  std::size_t kind;
  const Object* owner;
};

/// It aims as the server does, and looks out for neither walls nor targets.
double time_list(const Trial& trial) {
  const Object gunner{};
  std::list<Bullet> bullets;
  std::uint32_t last_id = 0;
  Random random(Seed{1});
  const auto tick = [&] {
    fire_volleys(trial.size, random, [&](const Firing& firing) {
      for (std::int32_t shot = 0; shot < shots_in_volley; ++shot) {
        const Vec direction = direction_of(firing.angle + Angle{Angle::full_turn * shot / shots_in_volley});
        bullets.push_back({{},
                           scaled(direction, stride),
                           ++last_id,
                           ranges[firing.kind] * one_tile / stride,
                           firing.kind,
                           &gunner});
      }
    });
    for (auto bullet = bullets.begin(); bullet != bullets.end();) {
      bullet->position += bullet->velocity;
      bullet = --bullet->ticks_left == 0 ? bullets.erase(bullet) : std::next(bullet);
    }
  };
  for (int done = 0; done < ticks_to_settle; ++done) tick();
  const Seconds time = median_cpu_time(trial.duration, tick);
  return nanoseconds_each(time, bullets.size());
}

}  // namespace

Figures measure_peer(std::string_view workload, const Trial& trial) {
  return {{"ns", workload == "list" ? time_list(trial) : time_components(trial)}};
}

}  // namespace passerby::bench
