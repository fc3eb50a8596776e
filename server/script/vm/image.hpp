#pragma once

#include <optional>
#include <span>

#include "memory/array.hpp"
#include "script/program.hpp"
#include "script/value.hpp"

namespace passerby::script {

/// A program as one zone runs it. Its constants are in that zone's arena, so sharing a string takes
/// no atomic operation, and a name's hash is remembered with it.
class Image {
 public:
  /// Nothing if the arena refuses. The program must outlive the image.
  static std::optional<Image> load(const Program& program, memory::Arena& arena);

  [[nodiscard]] const Program& program() const { return *program_; }
  [[nodiscard]] Value* constants() const { return constants_.begin(); }

  /// The given variables of the program, at their initial values. Nothing if the arena refuses.
  [[nodiscard]] std::optional<memory::Array<Value>> instantiate(std::span<const Variable> variables,
                                                                memory::Arena& arena) const;

 private:
  Image(const Program& program, memory::Array<Value> constants)
      : program_(&program), constants_(std::move(constants)) {}

  const Program* program_;
  memory::Array<Value> constants_;
};

}  // namespace passerby::script
