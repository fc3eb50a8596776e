#include "tools/language_server/help.hpp"

#include <fmt/core.h>

namespace passerby::tools::lsp {

std::vector<DirectiveHelp> directives_of(const script::InstructionSet& language) {
  std::vector<DirectiveHelp> all{
      {".const", "NAME, value", "Declares a constant."},
      {".var", "name[, value]",
       "Declares a variable of which each fiber has its own. With `self.` it is the object's, and with "
       "`player.`, `account.`, `zone.` or `world.` it is saved."},
      {".param", "name[, default]",
       "Declares a value that each object can be given by its map or its definition."},
      {".on", "event, label[, variable, …]",
       "Starts a fiber at the label each time the event is raised. Its arguments go to the variables."},
      {".extend", "event, …",
       "This file's handlers for these run after those of the files that it includes."},
      {".override", "event, …", "Drops the handlers that the files which this one includes have for these."},
      {".routine", "name[, parameter, …]", "Begins code that `call` can give arguments to."},
      {".local", "name, …", "Declares variables that start afresh in each call of the routine above."},
      {".include", R"("path")", "Adds the declarations, routines and handlers of a file below scripts/."}};
  for (const script::Event& event : language.events()) {
    if (event.name.starts_with('.')) all.push_back({event.name, event.arguments, event.summary});
  }
  for (const script::Directive& each : language.directives())
    all.push_back({each.name, each.operands, each.summary});
  return all;
}

std::string help_for(const script::Descriptor& instruction) {
  return fmt::format("{}\n{}{}{}{}", code_block(instruction.signature()), instruction.summary,
                     instruction.waits ? " **Waits.**" : "",
                     instruction.can_fail ? " **Can fail**, which `iffail` handles." : "",
                     instruction.needs_player ? " Needs a player." : "");
}

std::string help_for(const DirectiveHelp& directive) {
  return fmt::format("{}\n{}", code_block(fmt::format("{} {}", directive.name, directive.operands)),
                     directive.summary);
}

std::string help_for(const script::Event& event) {
  return fmt::format("{}\n{}",
                     code_block(fmt::format(".on {}, label{}{}", event.name,
                                            event.arguments.empty() ? "" : ", ", event.arguments)),
                     event.summary);
}

std::string code_block(std::string_view code) {
  return fmt::format("```npc\n{}\n```\n", code);
}

}  // namespace passerby::tools::lsp
