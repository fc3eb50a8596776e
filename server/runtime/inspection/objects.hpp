#pragma once

#include <string>
#include <vector>

#include "runtime/inspection/json.hpp"
#include "sim/zone.hpp"

namespace passerby::runtime {

/// The state of the zone's objects that have the name, in any case: of the first few, if many do.
std::vector<Json> describe_named(const sim::Zone& zone, const std::string& name);

/// What a character owns, as it is stored.
void describe_belongings(const records::Character& character, Json& out);

Json describe(const script::Value& value);
double in_tiles(Millitiles length);

}  // namespace passerby::runtime
