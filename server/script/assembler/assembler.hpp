#pragma once

#include <functional>
#include <string>

#include "base/diagnostic.hpp"
#include "script/assembler/parser.hpp"
#include "script/instruction_set.hpp"
#include "script/program.hpp"

namespace passerby::script {

/// Gives the file that an `.include` at that location names, the same one each time. Or throws `SourceError`.
using Includer = std::function<const ParsedFile&(const std::string& name, const Location& at)>;

enum class Reader : bool { machine, editor };

/// Reports every error in the script, and then gives a program that has no code. `companions` are like
/// included files, but their handlers always run, after the script's own.
Program assemble(const ParsedFile& file, const InstructionSet& set, const Includer& includer,
                 Diagnostics& diagnostics, Reader reader = Reader::machine,
                 std::span<const ParsedFile* const> companions = {});

}  // namespace passerby::script
