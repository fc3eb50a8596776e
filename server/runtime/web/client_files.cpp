#include "runtime/web/client_files.hpp"

// The assembler copies the file in, with a 0 after it. A compiler would take far longer over such a literal.
#define PASSERBY_EMBED(symbol, file)                                                                         \
  asm(".pushsection .rodata\n" #symbol ": .incbin \"" PASSERBY_WEB_DIR "/" file "\"\n.byte 0\n.popsection"); \
  extern "C" [[gnu::visibility("hidden")]] const char symbol[]  // NOLINT(modernize-avoid-c-arrays)

PASSERBY_EMBED(passerby_client_page, "index.html");
PASSERBY_EMBED(passerby_client_code, "client.js");
PASSERBY_EMBED(passerby_client_style, "client.css");

namespace passerby::runtime {

std::array<ClientFile, 3> client_files() {
  return {{{"/", "text/html; charset=utf-8", passerby_client_page},
           {"/client.js", "text/javascript; charset=utf-8", passerby_client_code},
           {"/client.css", "text/css; charset=utf-8", passerby_client_style}}};
}

}  // namespace passerby::runtime
