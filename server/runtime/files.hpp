#pragma once

#include <string>
#include <string_view>

#include "base/pinned.hpp"

namespace passerby::runtime {

/// Throws `std::system_error`, which names the file.
std::string read_whole_file(const std::string& path);

/// A file to add to, which only its owner may read. Its members throw `std::system_error`.
class PrivateFile : Pinned {
 public:
  enum class Start : bool { afresh, at_its_end };

  PrivateFile(std::string path, Start start);
  ~PrivateFile();

  /// All of it, or else none.
  void append(std::string_view bytes) const;
  void sync() const;

 private:
  std::string path_;
  int descriptor_ = -1;
};

}  // namespace passerby::runtime
