#pragma once

#include <string>
#include <vector>

#include "runtime/inspection/json.hpp"
#include "sim/zone.hpp"
#include "world/object_head.hpp"

namespace passerby::sim {
struct Task;
}

namespace passerby::runtime {

Json describe_object(const sim::Core& core, const world::ObjectHead& object);
/// The state of the zone's objects that have the name, in any case: of the first few, if many do.
std::vector<Json> describe_named(const sim::Zone& zone, const std::string& name);

/// What a character owns, as it is stored.
void describe_belongings(const records::Character& character, Json& out);

/// The instruction that it waits in, or else the one that it will run next.
script::Address where_it_waits(const sim::Core& core, const sim::Task& task);

Json describe(const script::Value& value);
double in_tiles(Millitiles length);

}  // namespace passerby::runtime
