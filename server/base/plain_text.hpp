#pragma once

#include <string>

namespace passerby {

enum class Lines : bool { one, many };

/// Takes out of valid UTF-8 whatever could make it pose as other text: control characters, and the overrides,
/// embeddings and isolates that reorder what follows. A line break becomes `\n`, or on one line a space.
void make_plain(std::string& text, Lines lines);

}  // namespace passerby
