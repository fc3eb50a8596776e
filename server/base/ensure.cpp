#include "base/ensure.hpp"

#include <fmt/core.h>

#include <cstdlib>

namespace passerby {

void invariant_broken(const char* invariant, std::source_location where) {
  fmt::print(stderr, "{}:{}: broken invariant: {}\n", where.file_name(), where.line(), invariant);
  std::abort();
}

}  // namespace passerby
