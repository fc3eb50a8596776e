#include "script/vm/image.hpp"

namespace passerby::script {

std::optional<Image> Image::load(const Program& program, memory::Arena& arena) {
  auto constants = memory::Array<Value>::make(arena, program.constants.size());
  if (!constants) return std::nullopt;
  Value* next = constants->begin();
  for (const Literal& literal : program.constants) {
    if (const auto* integer = std::get_if<std::int64_t>(&literal)) {
      *next++ = Value(*integer);
    } else if (auto text = memory::Text::make(arena, std::get<std::string>(literal))) {
      *next++ = Value(std::move(*text));
    } else {
      return std::nullopt;
    }
  }
  return Image(program, std::move(*constants));
}

std::optional<memory::Array<Value>> Image::instantiate(std::span<const Variable> variables,
                                                       memory::Arena& arena) const {
  auto values = memory::Array<Value>::make(arena, variables.size());
  if (!values) return std::nullopt;
  std::ranges::transform(variables, values->begin(),
                         [&](const Variable& variable) { return constants_[variable.initial]; });
  return values;
}

}  // namespace passerby::script
