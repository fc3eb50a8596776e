#pragma once

#include "store/rows/tables.hpp"

namespace passerby::store::rows {

/// Carries out all of it, or gives back what it has taken from bags and says why. The caller has taken its
/// turn at the database.
std::optional<records::Answer::Refusals::Refusal> carry_out(Tables& tables,
                                                            const records::Transaction& transaction,
                                                            const std::string& owner);

}  // namespace passerby::store::rows
