#include "script/vm/image.hpp"

namespace passerby::script {

ImageRef Image::load(std::shared_ptr<const Program> program, memory::Arena& arena) {
  auto constants = memory::Array<Value>::make(arena, program->constants.size());
  if (!constants) return nullptr;
  Value* next = constants->begin();
  for (const Literal& literal : program->constants) {
    std::optional<Value> constant = Value::from(literal, arena, Author::game);
    if (!constant) return nullptr;
    *next++ = std::move(*constant);
  }
  return new Image(std::move(program), std::move(*constants));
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
