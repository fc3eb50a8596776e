#pragma once

#include "base/source_file.hpp"
#include "tools/language_server/requests.hpp"

namespace passerby::tools::lsp {

// The protocol counts lines from 0, and a line's characters in UTF-16 units.

/// The nearest, if the position is past the end of its line or of the text.
std::size_t offset_at(std::string_view text, const Json& position);
Json range_at(const Location& start, std::size_t bytes);
/// Of the word, the string or else the one character that begins there.
Json range_of_word_at(const Location& start);
Json location_at(const Location& start, std::size_t bytes);

/// A document that is no file gets a path that no file has.
std::string path_of(const std::string& uri);
std::string uri_of(const std::string& path);

}  // namespace passerby::tools::lsp
