#pragma once

#include "protocol/wire.hpp"
#include "sim/features/dialogue/conversation.hpp"

namespace passerby::sim {

/// Notes what answers the page allows.
void expect_answer_to(const wire::Dialogue& page, Conversation& conversation);

/// Keeps the answer for the fiber. Throws `Refusal`, and keeps nothing, if the page does not allow it.
void take_answer(const wire::Answer& answer, Conversation& conversation);

}  // namespace passerby::sim
