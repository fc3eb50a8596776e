#include <fmt/format.h>

#include "tools/language_server/features.hpp"
#include "tools/language_server/help.hpp"
#include "tools/language_server/typing.hpp"

namespace passerby::tools::lsp {
namespace {

/// `operands` is like `ref, name[, script]`, and all ASCII but for a last `…`.
Json signature_of(std::string_view word, std::string_view operands, std::string_view summary,
                  std::size_t active) {
  const std::string label = fmt::format("{}{}", word, operands);
  Json parameters = Json::array();
  for (std::size_t start = label.find_first_not_of("[], ", word.size()); start != std::string::npos;) {
    const std::size_t end = std::min(label.find_first_of("[],", start), label.size());
    if (!label.substr(start).starts_with("…")) parameters.push_back({{"label", {start, end}}});
    start = label.find_first_not_of("[], ", end);
  }
  const bool goes_on =
      active >= parameters.size() && !parameters.empty() && label.find("…") != std::string::npos;
  return {{"signatures", Json::array({{{"label", label},
                                       {"documentation", {{"kind", "markdown"}, {"value", summary}}},
                                       {"parameters", parameters}}})},
          {"activeParameter", goes_on ? parameters.size() - 1 : active}};
}

}  // namespace

Json signature_help(const Subject& subject) {
  const std::optional<Typing> typing = typing_at(subject.file, subject.offset);
  if (!typing || !typing->operand) return nullptr;
  const std::string& word = typing->statement().word.value;
  const script::InstructionSet& language = subject.language();
  if (const std::optional<std::uint16_t> number = language.find(word)) {
    const script::Descriptor& instruction = language.instructions()[*number];
    const std::size_t declared = instruction.parameters.size();
    const std::size_t operand = *typing->operand;
    const std::size_t active =
        operand < declared || instruction.repeated == 0
            ? operand
            : declared - instruction.repeated + (operand - declared) % instruction.repeated;
    return signature_of(instruction.name, instruction.signature().substr(instruction.name.size()),
                        instruction.summary, active);
  }
  for (const DirectiveHelp& directive : directives_of(language)) {
    if (directive.name == word)
      return signature_of(word, fmt::format(" {}", directive.operands), directive.summary, *typing->operand);
  }
  return nullptr;
}

}  // namespace passerby::tools::lsp
