#pragma once

#include <cstddef>

/// The limits of the language, as docs/scripting.md states them.
namespace passerby::script::limits {

constexpr std::size_t file_bytes = std::size_t{4} << 20;
/// With all that it includes.
constexpr std::size_t script_bytes = std::size_t{8} << 20;
constexpr std::size_t constant_bytes = std::size_t{16} << 20;
constexpr std::size_t include_depth = 32;
constexpr std::size_t text_bytes = std::size_t{64} << 10;
/// With those of the lists inside it.
constexpr std::size_t list_elements = 65'536;
constexpr std::size_t list_depth = 16;
constexpr std::size_t call_depth = 1000;
constexpr std::size_t operands = 255;
constexpr std::size_t variables = 4096;
constexpr std::size_t handlers = 4096;
/// After so many, the rest of a script is not looked at.
constexpr std::size_t errors = 500;

}  // namespace passerby::script::limits
