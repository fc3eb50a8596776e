#pragma once

#include <chrono>
#include <functional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace passerby::net {

struct HttpPost {
  /// It is reached directly, whatever proxy the environment names, and no redirection is followed.
  std::string url;
  std::vector<std::pair<std::string, std::string>> headers;
  std::string json;
  /// For the whole call, from looking the host up to the answer's last byte.
  std::chrono::seconds patience{60};
  /// Asked at least once a second.
  std::function<bool()> gives_up = [] { return false; };
};

/// It has the cause alone.
class NoAnswer : public std::runtime_error {
 public:
  NoAnswer(const std::string& cause, bool sent) : std::runtime_error(cause), was_sent(sent) {}

  /// If not, the server cannot have acted on the request.
  bool was_sent;
};

/// Blocks, and gives the answer's body whatever its status. Throws `NoAnswer`.
std::string send_post(const HttpPost& post);

}  // namespace passerby::net
