#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace passerby::net {

struct HttpCall {
  /// It is reached directly, whatever proxy the environment names, and no redirection is followed.
  std::string url;
  std::vector<std::pair<std::string, std::string>> headers;
  /// With it the call is a POST, and without it a GET.
  std::optional<std::string> json;
  /// For the whole call, from looking the host up to the answer's last byte.
  std::chrono::seconds patience{60};
  /// Asked at least once a second.
  std::function<bool()> gives_up = [] { return false; };
  std::size_t most_answer_bytes = std::size_t{256} << 20;
  /// In place of GET or POST.
  std::string method;
};

struct HttpAnswer {
  long status = 0;
  std::string body;
  /// 0 without that header.
  std::chrono::seconds retry_after{};
};

/// It has the cause alone.
class NoAnswer : public std::runtime_error {
 public:
  NoAnswer(const std::string& cause, bool sent) : std::runtime_error(cause), was_sent(sent) {}

  /// If not, the server cannot have acted on the request.
  bool was_sent;
};

/// Blocks. It trusts the system's certificate authorities, or those in `SSL_CERT_FILE`. Throws `NoAnswer`.
HttpAnswer call_http(const HttpCall& request);

/// Whether nobody could read or change a call on its way: it is by TLS, or stays on loopback.
bool is_private_url(const std::string& url);

}  // namespace passerby::net
