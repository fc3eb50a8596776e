#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "script/literal.hpp"

namespace passerby::script {

std::string to_json(const Literal& value);

/// `true` and `false` become 1 and 0. A number that is not whole, or not within 64 bits, becomes a string of
/// its digits. A member that is `null` is left out, and any other `null` is 0. Nothing if the text is no
/// JSON, or is beyond the language's limits.
std::optional<Literal> from_json(std::string_view text);

}  // namespace passerby::script
