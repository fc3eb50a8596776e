#pragma once

#include <fmt/core.h>

#include "content/json_file.hpp"
#include "content/loading.hpp"
#include "world/object_head.hpp"

namespace passerby::content {

/// Reads a file of the form `{"key": {"field": …}}`. `read_entry` is given each entry, and a function that
/// reads its fields with a reader of its own. A wrong field leaves the rest of its entry standing.
template <class ReadEntry>
void load_table(const std::string& path, std::string_view kind, Loading& loading,
                const ReadEntry& read_entry) {
  Diagnostics& diagnostics = loading.diagnostics;
  const bool is_readable = diagnostics.attempt([&] {
    const std::unique_ptr<JsonFile> file = JsonFile::read_if_present(path, loading.encoding);
    if (!file) return;
    for (const JsonNode& entry : file->root().members()) {
      const auto read_fields = [&](const auto& read_field) {
        if (entry.key().empty() || entry.key().size() > world::longest_name_bytes)
          throw SourceError(entry.key_location(),
                            fmt::format("a key has from 1 to {} bytes", world::longest_name_bytes));
        for (const JsonNode& field : entry.members()) diagnostics.attempt([&] { read_field(field); });
      };
      diagnostics.attempt([&] { read_entry(entry, read_fields); });
    }
  });
  if (!is_readable) loading.unreadable.insert(kind);
}

}  // namespace passerby::content
