#pragma once

#include <cstddef>

/// The limits of the language, as docs/scripting.md states them.
namespace passerby::script::limits {

constexpr std::size_t file_bytes = std::size_t{4} << 20;
constexpr std::size_t text_bytes = std::size_t{64} << 10;
constexpr std::size_t call_depth = 128;
constexpr std::size_t operands = 255;
constexpr std::size_t variables = 4096;

}  // namespace passerby::script::limits
