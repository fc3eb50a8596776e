#include "sim/core/objects/range.hpp"

#include <fmt/core.h>

namespace passerby::sim {

Refusal Range::refusal(const Population& population, const world::ObjectHead& actor,
                       const world::ObjectHead& target) const {
  if (within(population.position_of(actor), population.position_of(target), length()))
    return {"no_sight", phrase("A wall is in the way.")};
  return {"too_far", phrase("That is too far away.")};
}

}  // namespace passerby::sim
