#include "runtime/web/client_files.hpp"

// The assembler copies the file in, with a 0 after it. A compiler would take far longer over such a literal.
#define PASSERBY_EMBED(symbol, file)                                                                         \
  asm(".pushsection .rodata\n" #symbol ": .incbin \"" PASSERBY_WEB_DIR "/" file "\"\n.byte 0\n.popsection"); \
  extern "C" [[gnu::visibility("hidden")]] const char symbol[]  // NOLINT(modernize-avoid-c-arrays)

PASSERBY_EMBED(passerby_client_page, "index.html");
PASSERBY_EMBED(passerby_client_code, "client.js");
PASSERBY_EMBED(passerby_client_style, "client.css");
PASSERBY_EMBED(passerby_console_page, "console.html");
PASSERBY_EMBED(passerby_console_code, "console.js");
PASSERBY_EMBED(passerby_console_style, "console.css");

namespace passerby::runtime {

namespace {

Pages pages_of(const std::string& stem, const char* page, const char* code, const char* style) {
  const auto embedded = [](const char* bytes, const char* type) {
    return Page(std::make_shared<std::string>(bytes), type + std::string("; charset=utf-8"),
                Page::Lifetime::until_replaced);
  };
  return {{"/", embedded(page, "text/html")},
          {stem + ".js", embedded(code, "text/javascript")},
          {stem + ".css", embedded(style, "text/css")}};
}

}  // namespace

Pages client_pages() {
  return pages_of("/client", passerby_client_page, passerby_client_code, passerby_client_style);
}

Pages console_pages() {
  return pages_of("/console", passerby_console_page, passerby_console_code, passerby_console_style);
}

}  // namespace passerby::runtime
