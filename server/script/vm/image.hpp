#pragma once

#include <boost/smart_ptr/intrusive_ptr.hpp>
#include <boost/smart_ptr/intrusive_ref_counter.hpp>
#include <memory>
#include <optional>
#include <span>

#include "memory/array.hpp"
#include "script/program.hpp"
#include "script/value.hpp"

namespace passerby::script {

class Image;

/// An image lives for as long as anything runs it, which may be past a reload.
using ImageRef = boost::intrusive_ptr<const Image>;

/// A program as one zone runs it. Its constants are in that zone's arena, so sharing a string takes
/// no atomic operation, and a name's hash is remembered with it.
class Image : public boost::intrusive_ref_counter<Image, boost::thread_unsafe_counter> {
 public:
  /// Null if the arena refuses.
  static ImageRef load(std::shared_ptr<const Program> program, memory::Arena& arena);

  [[nodiscard]] const Program& program() const { return *program_; }
  [[nodiscard]] const std::shared_ptr<const Program>& shared_program() const { return program_; }
  [[nodiscard]] Value* constants() const { return constants_.begin(); }

  /// The given variables of the program, at their initial values. Nothing if the arena refuses.
  [[nodiscard]] std::optional<memory::Array<Value>> instantiate(std::span<const Variable> variables,
                                                                memory::Arena& arena) const;

 private:
  Image(std::shared_ptr<const Program> program, memory::Array<Value> constants)
      : program_(std::move(program)), constants_(std::move(constants)) {}

  std::shared_ptr<const Program> program_;
  memory::Array<Value> constants_;
};

}  // namespace passerby::script
