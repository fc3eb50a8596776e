#include "sim/core/commits/realm_messages.hpp"

namespace passerby::sim {

void announce_opening(Committer& committer) {
  records::Envelope envelope = records::envelope_to(records::address::realm);
  envelope.mutable_opened()->set_read(committer.last_read_from(records::address::realm));
  committer.send(std::move(envelope));
}

void refuse_admission(Committer& committer, const records::Envelope& order) {
  records::Envelope envelope = records::envelope_to(records::address::realm);
  records::Departed& refusal = *envelope.mutable_departed();
  *refusal.mutable_character() = order.admit().character();
  refusal.set_epoch(order.admit().epoch());
  refusal.set_refused(true);
  refusal.set_admission(order.sequence());
  committer.send(std::move(envelope));
}

void send_back(Committer& committer, records::Envelope envelope) {
  envelope.set_to(records::address::realm);
  committer.send(std::move(envelope));
}

void report_posting(Committer& committer) {
  const auto& leaving = committer.next().envelopes();
  if (!leaving.empty() && leaving.rbegin()->has_posted()) return;
  records::Envelope envelope = records::envelope_to(records::address::realm);
  envelope.set_has_posted(true);
  committer.send_once_stored(std::move(envelope));
}

void report_vacated(Committer& committer, std::uint64_t order) {
  records::Envelope envelope = records::envelope_to(records::address::realm);
  envelope.set_vacated(order);
  committer.send(std::move(envelope));
}

}  // namespace passerby::sim
