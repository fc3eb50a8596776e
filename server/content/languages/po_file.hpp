#pragma once

#include <string>
#include <vector>

#include "base/source_file.hpp"

// Gettext's format for translations, which translators' tools open.
namespace passerby::content {

struct PoEntry {
  struct Field {
    /// Such as `msgid`, or `msgstr[0]`.
    std::string keyword;
    std::string text;
    Location location;
  };

  [[nodiscard]] const std::string& msgid() const { return field("msgid").text; }
  [[nodiscard]] const Field& field(std::string_view keyword) const;
  /// It has no context and no plural of gettext's own.
  [[nodiscard]] bool is_plain() const { return fields.size() == 2; }
  [[nodiscard]] bool is_translated() const;
  /// A tool has guessed it, and nobody has looked at it yet.
  [[nodiscard]] bool is_fuzzy() const;

  /// The translator's own, and those on an earlier msgid, as whole lines.
  std::vector<std::string> comments;
  std::vector<std::string> references;
  std::vector<std::string> flags;
  std::vector<Field> fields;
  /// The game no longer has the line.
  bool is_obsolete = false;
};

/// The header is the entry whose msgid is empty. Throws `SourceError`.
std::vector<PoEntry> read_po(const SourceFile& file);
std::string write_po(const std::vector<PoEntry>& entries);

}  // namespace passerby::content
