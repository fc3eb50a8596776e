#include "sim/core/vacant_room.hpp"

#include "sim/core/commits/order_outcome.hpp"
#include "sim/core/commits/realm_messages.hpp"
#include "sim/core/sleep.hpp"

namespace passerby::sim {

const records::Furnish* tend_vacant_room(Committer& committer, Tick now, const TickInput& input,
                                         TickOutput& output) {
  output.clear();
  committer.acknowledge(input.stored_commit());
  for (const records::Envelope& envelope : input.envelopes()) {
    if (!committer.accept(envelope, output.envelopes)) continue;
    if (envelope.has_furnish()) return &envelope.furnish();
    if (envelope.has_admit()) refuse_admission(committer, envelope);
    if (envelope.has_letters_for()) send_back(committer, envelope);
    if (envelope.has_order()) miss_order(committer, envelope.order());
    if (envelope.has_vacate()) report_vacated(committer, envelope.sequence());
  }
  if (committer.is_idle() || input.closing()) output.commit = committer.cut(now);
  committer.resend(now, output.envelopes);
  if (committer.is_at_rest()) output.may_sleep = Sleep::longest;
  return nullptr;
}

}  // namespace passerby::sim
