#pragma once

#include "base/source_file.hpp"

namespace passerby::tools {

/// Lays a script out in the one usual way. It changes only spaces, blank lines and the `;` that end
/// statements, and leaves each statement and comment on its line. Throws `SourceError` if the script cannot
/// be parsed.
std::string format_script(const SourceFile& source);

/// The same, in the encoding and with the byte order mark and the line ends that it had.
std::string format_file_contents(const std::string& path, const std::string& bytes,
                                 const LegacyEncoding& encoding = {});

}  // namespace passerby::tools
