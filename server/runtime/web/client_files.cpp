#include "runtime/web/client_files.hpp"

#include "base/embed.hpp"

PASSERBY_EMBED(passerby_client_page, PASSERBY_WEB_DIR "/index.html");
PASSERBY_EMBED(passerby_client_code, PASSERBY_WEB_DIR "/client.js");
PASSERBY_EMBED(passerby_client_style, PASSERBY_WEB_DIR "/client.css");
PASSERBY_EMBED(passerby_console_page, PASSERBY_WEB_DIR "/console.html");
PASSERBY_EMBED(passerby_console_code, PASSERBY_WEB_DIR "/console.js");
PASSERBY_EMBED(passerby_console_style, PASSERBY_WEB_DIR "/console.css");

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
