#pragma once

#include <string>

#include "base/geometry.hpp"
#include "protocol/records.hpp"

namespace passerby::sim {

/// A point in the world.
struct Place {
  std::string zone;
  Vec position;
};

inline records::Place to_record(const Place& place) {
  records::Place record;
  record.set_zone(place.zone);
  record.set_x(place.position.x);
  record.set_y(place.position.y);
  return record;
}

inline Vec position_of(const records::Place& record) {
  return {record.x(), record.y()};
}

}  // namespace passerby::sim
