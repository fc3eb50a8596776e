#pragma once

#include <string>

#include "content/maps/drawn_maps.hpp"

namespace passerby::tools {

/// The size, and counts of blocked tiles, of objects, and of each tile layer's tiles.
std::string map_as_json(const content::LoneMap& lone);

/// The same for people, with a drawing and a list of the objects. A large map is drawn smaller.
std::string map_as_text(const content::LoneMap& lone);

}  // namespace passerby::tools
