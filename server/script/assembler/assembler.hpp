#pragma once

#include "base/diagnostic.hpp"
#include "base/source_file.hpp"
#include "script/instruction_set.hpp"
#include "script/program.hpp"

namespace passerby::script {

/// Reports every error in `source`, and then gives a program that has its mentions and no code.
Program assemble(const SourceFile& source, const InstructionSet& set, Diagnostics& diagnostics);

}  // namespace passerby::script
