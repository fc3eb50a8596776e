#pragma once

// All that a file of built-in instructions needs.

#include "script/fault.hpp"
#include "script/instruction_set.hpp"
#include "sim/core/scripting/run.hpp"
#include "sim/core/zone_context.hpp"

namespace passerby::sim {

using script::Call;
using script::Fault;
using script::Outcome;
using script::Unwatched;
using script::Value;
namespace weight = script::weight;

/// Only for `decltype`.
template <class Member, class System>
System& system_of(Member System::*);

/// For a descriptor's function, or a scope's. `Function` takes a `Run` in place of the host. If it is a
/// member of a system, it is called on this zone's one.
template <auto Function, class Result, class... Arguments>
Result builtin(script::Host& host, Arguments... arguments) {
  auto& run = static_cast<Run&>(host);
  if constexpr (std::is_member_function_pointer_v<decltype(Function)>) {
    return (run.system<std::remove_reference_t<decltype(system_of(Function))>>().*Function)(run,
                                                                                            arguments...);
  } else {
    return Function(run, arguments...);
  }
}

/// The same for a property, whose functions take the object in place of its id.
template <auto Get>
Value getter(script::Host& host, ObjectId which) {
  return builtin<Get, Value, world::ObjectHead&>(host, static_cast<Run&>(host).remains(which));
}

template <auto Set>
void setter(script::Host& host, ObjectId which, const Value& value) {
  builtin<Set, void, world::ObjectHead&, const Value&>(host, static_cast<Run&>(host).object(which), value);
}

/// An object of another kind is a fault.
template <class Object>
Object& with_property(world::ObjectHead& object, const char* property) {
  Object* typed = as<Object>(&object);
  if (typed == nullptr) throw Fault("this {} has no '{}'", world::name_of(object.kind), property);
  return *typed;
}

}  // namespace passerby::sim
