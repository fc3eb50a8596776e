#pragma once

#include <vector>

#include "base/diagnostic.hpp"
#include "base/source_file.hpp"
#include "script/assembler/token.hpp"

namespace passerby::script {

/// `label: word operand, operand;` A label is a statement of its own.
struct Statement {
  enum class Kind : std::uint8_t {
    label,
    directive,
    instruction,
    /// Already reported. What could be read of it is kept, so that others are not blamed for its absence.
    broken,
  };

  Kind kind = Kind::broken;
  Token word;
  std::vector<Token> operands;
};

struct ParsedFile {
  /// The statements refer to its text.
  SourceFile source;
  std::vector<Statement> statements;
  Diagnostics faults;
};

ParsedFile parse(const SourceFile& source);

}  // namespace passerby::script
