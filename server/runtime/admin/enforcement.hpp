#pragma once

#include "runtime/admin/reach.hpp"

/// What the acts have in common that decide who may come in.
namespace passerby::runtime::admin {

/// The account of the character that the call names. Throws `Refusal` unless the caller outranks it.
inline AccountId subordinate(Reach& reach, const Call& call) {
  const AccountId account = reach.character(call["name"]).account;
  if (!call.by.outranks(reach.store.clearance(account).role))
    throw Refusal("not_allowed", "their role is not below yours");
  return account;
}

/// An act's `share`, which puts the stored clearances and tokens in force.
inline Json enforce_here(Reach& reach, const Call& /*call*/) {
  reach.gateway.enforce_clearances(reach.store);
  // Once the gates have answered this, they have acted on that.
  reach.ask_every_gate([](Gate&) { return true; });
  return {};
}

/// Has every node do the act's `share`. One that does not answer finds the change in the store by itself.
inline void enforce(Reach& reach, const Call& call) {
  reach.gather(call, std::chrono::seconds(2));
}

}  // namespace passerby::runtime::admin
