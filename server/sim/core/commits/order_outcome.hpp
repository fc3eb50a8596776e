#pragma once

#include <string>

#include "base/refusal.hpp"
#include "sim/core/commits/committer.hpp"

namespace passerby::sim {

/// Tells the operator how an order went, once all that it did is stored.
inline void answer_order(Committer& committer, const records::Order& order, const std::string& message,
                         const char* code = "") {
  records::Envelope envelope = records::envelope_to(records::address::admin);
  records::OrderOutcome& outcome = *envelope.mutable_order_outcome();
  outcome.set_id(order.id());
  outcome.set_code(code);
  outcome.set_message(message);
  committer.send_once_stored(std::move(envelope));
}

inline void refuse_order(Committer& committer, const records::Order& order, const Refusal& refusal) {
  answer_order(committer, order, refusal.what(), refusal.code());
}

/// For an order that has come to where its character no longer is.
inline void miss_order(Committer& committer, const records::Order& order) {
  answer_order(committer, order, "they are between zones; try again", "in_transit");
}

}  // namespace passerby::sim
