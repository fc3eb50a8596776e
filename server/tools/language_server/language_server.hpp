#pragma once

#include <cstdio>

namespace passerby::tools::lsp {

/// Speaks the Language Server Protocol until the editor is done. False if that left without a `shutdown`.
bool serve(int input, std::FILE* output);

}  // namespace passerby::tools::lsp
