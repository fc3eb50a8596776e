#pragma once

#include "runtime/admin/act_context.hpp"

/// What the acts have in common that decide who may come in.
namespace passerby::runtime::admin {

/// The account of the character that the call names. Throws `Refusal` unless the caller outranks it.
inline AccountId subordinate(ActContext& context, const Call& call) {
  const AccountId account = context.character(call["name"]).account;
  if (!call.by.outranks(context.store.clearance(account).role))
    throw Refusal("not_allowed", "their role is not below yours");
  return account;
}

/// An act's `share`, which puts the stored clearances and tokens in force.
inline Json enforce_here(ActContext& context, const Call& /*call*/) {
  context.gateway.enforce_clearances(context.store);
  // Once the gates have answered this, they have acted on that.
  context.ask_every_gate([](Gate&) { return true; });
  return {};
}

/// Has every node do the act's `share`. One that does not answer finds the change in the store by itself.
inline void enforce(ActContext& context, const Call& call) {
  context.gather(call, std::chrono::seconds(2));
}

}  // namespace passerby::runtime::admin
