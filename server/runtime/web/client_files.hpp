#pragma once

#include <array>
#include <string_view>

namespace passerby::runtime {

struct ClientFile {
  std::string_view path;
  std::string_view content_type;
  std::string_view bytes;
};

/// The browser client, which the program carries within it.
std::array<ClientFile, 3> client_files();

}  // namespace passerby::runtime
