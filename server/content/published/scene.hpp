#pragma once

#include <span>

#include "content/maps/dialect.hpp"
#include "content/published/publisher.hpp"

namespace passerby::content {

/// Publishes what can be seen of a map, with its images.
void publish_scene(const std::string& name, const tiled::Map& drawn, const sim::ZoneMap& zone,
                   std::span<const Box> visible_portals, const Dialect& dialect, Publisher& publisher);

}  // namespace passerby::content
