#pragma once

#include "sim/core/commits/committer.hpp"

namespace passerby::sim {

// What a zone tells the realm, whether it has a map or is a vacant room.

/// Whoever it held before it started is not here.
void announce_opening(Committer& committer);
/// It has no room for the character that the order admits.
void refuse_admission(Committer& committer, const records::Envelope& order);
/// For what is meant for a character who is not here.
void send_back(Committer& committer, records::Envelope envelope);
/// It only spares the recipients of letters a wait, and so may be lost.
void report_posting(Committer& committer);
/// `order` is the sequence number of the order to vacate, or else of the last that it has read.
void report_vacated(Committer& committer, std::uint64_t order);

}  // namespace passerby::sim
