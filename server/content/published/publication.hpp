#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

namespace passerby::content {

struct PublicFile {
  std::string content_type;
  std::string bytes;
};

/// All of a game that anyone may fetch. It is read when the game is loaded, so no request ever opens a file.
struct Publication {
  /// JSON. It names each of the files, so it changes whenever one of them does.
  std::string catalogue;
  /// By address, which is made from the file's bytes.
  std::map<std::string, PublicFile, std::less<>> files;
  /// For each image that the maps name and that is not among the files, why not.
  std::vector<std::string> omissions;
};

/// Short, and safe in an address.
std::string digest_of(std::string_view bytes);

}  // namespace passerby::content
