#pragma once

#include <cstdio>
#include <functional>

#include "content/settings.hpp"
#include "runtime/inspection/json.hpp"

namespace passerby::tools::dap {

/// Hands a running server a request, or null, and gives its messages for the editor. Throws
/// `std::runtime_error`.
using Exchange = std::function<runtime::Json(const runtime::Json& request)>;

/// Speaks the Debug Adapter Protocol until the editor disconnects. `find_server` takes the arguments of
/// `attach`.
void serve(int input, std::FILE* output, const content::Overrides& overrides,
           const std::function<Exchange(const runtime::Json&)>& find_server);

}  // namespace passerby::tools::dap
