#pragma once

#include <string_view>

namespace passerby::script {

class Host;

/// Like `text.find(part)`, but in linear time even for strings that are chosen to be slow. It weighs what it
/// does beyond one quick pass.
std::size_t search(Host& host, std::string_view text, std::string_view part);

}  // namespace passerby::script
