#pragma once

#include "protocol/records.hpp"
#include "script/literal.hpp"

namespace passerby::sim {

/// `path` is a string that the author wrote, or a list of segments, each of which is escaped. Nothing if a
/// segment would change what the path means. Anything else that is wrong throws `script::Fault`.
std::optional<std::string> target_of(const script::Literal& path);

/// The same for the options `method`, `query`, `headers` and `body`. False if a header's value is not plain.
[[nodiscard]] bool apply_options(const script::Literal& options, records::HttpCall& call);

}  // namespace passerby::sim
