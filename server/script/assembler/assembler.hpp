#pragma once

#include <optional>

#include "base/diagnostic.hpp"
#include "base/source_file.hpp"
#include "script/instruction_set.hpp"
#include "script/program.hpp"

namespace passerby::script {

/// Reports every error in `source`, and gives a program only if there is none.
std::optional<Program> assemble(const SourceFile& source, const InstructionSet& set,
                                Diagnostics& diagnostics);

}  // namespace passerby::script
