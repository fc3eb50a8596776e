#pragma once

#include <stdexcept>

#include "runtime/inspection/vantage.hpp"

namespace passerby::runtime::debugging {

/// What the debugger's user is told, in place of an answer.
struct Mistake : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Names, numbers and strings, with `[]`, arithmetic, comparisons, `&&`, `||` and brackets. Throws `Mistake`.
Json evaluate(std::string_view expression, const Vantage& from);

/// With each `{expression}` replaced by its value, or by what is wrong with it.
std::string fill_in(std::string_view text, const Vantage& from);

}  // namespace passerby::runtime::debugging
