#include "base/diagnostic.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

namespace passerby {

std::string Diagnostic::to_string() const {
  return fmt::format("{}:{}:{}: {}: {}", location.path, location.position.line, location.position.column,
                     severity == Severity::error ? "error" : "warning", message);
}

void Diagnostics::error(Location location, std::string message) {
  found_.push_back({std::move(location), std::move(message), Severity::error});
}

void Diagnostics::warning(Location location, std::string message) {
  found_.push_back({std::move(location), std::move(message), Severity::warning});
}

std::size_t Diagnostics::count(Severity severity) const {
  return static_cast<std::size_t>(std::ranges::count(found_, severity, &Diagnostic::severity));
}

std::vector<Diagnostic> Diagnostics::sorted() const {
  std::vector<Diagnostic> all = found_;
  std::ranges::stable_sort(all, {}, [](const Diagnostic& diagnostic) {
    return std::tie(diagnostic.location.path, diagnostic.location.position);
  });
  return all;
}

}  // namespace passerby
