#pragma once

#include "sim/commits/committer.hpp"

namespace passerby::sim {

// What a zone tells the realm, whether it has a map or is a vacant room.

/// Whoever it held before it started is not here.
void announce_opening(Committer& committer);
/// It has no room for the character that the order admits.
void refuse_admission(Committer& committer, const records::Envelope& order);
void post_letter(Committer& committer, records::Letter letter);
/// `order` is the sequence number of the order to vacate.
void report_vacated(Committer& committer, std::uint64_t order);

}  // namespace passerby::sim
