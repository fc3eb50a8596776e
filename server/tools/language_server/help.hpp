#pragma once

#include "script/assembler/parser.hpp"
#include "script/instruction_set.hpp"

namespace passerby::tools::lsp {

struct DirectiveHelp {
  std::string_view name;
  std::string_view operands;
  std::string_view summary;
};

/// The assembler's own, and those of the language's events.
std::vector<DirectiveHelp> directives_of(const script::InstructionSet& language);

// In Markdown.
std::string help_for(const script::Descriptor& instruction);
std::string help_for(const DirectiveHelp& directive);
std::string help_for(const script::Event& event);
std::string code_block(std::string_view code);

}  // namespace passerby::tools::lsp
