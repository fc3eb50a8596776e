#pragma once

#include <chrono>
#include <cstdio>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>

namespace passerby::tools::lsp {

using Json = nlohmann::json;

/// Makes a request fail, with one of JSON-RPC's or the protocol's codes.
struct RequestError : std::runtime_error {
  enum class Code : std::int32_t {
    parse_error = -32700,
    invalid_request = -32600,
    method_not_found = -32601,
    invalid_params = -32602,
    not_initialized = -32002,
    request_failed = -32803
  };

  RequestError(Code its_code, const std::string& message) : std::runtime_error(message), code(its_code) {}

  Code code;
};

/// The protocol's framing: headers, a blank line, and JSON.
class Transport {
 public:
  Transport(int input, std::FILE* output) : input_(input), output_(output) {}

  /// Waits for a message's body. Nothing at the end of the input. Throws `std::runtime_error` if the framing
  /// is lost.
  std::optional<std::string> receive();
  /// Whether more has come already, or does within that time.
  [[nodiscard]] bool has_more(std::chrono::milliseconds patience) const;
  void send(Json message);

 private:
  bool read_more();

  int input_;
  std::FILE* output_;
  std::string unread_;
};

}  // namespace passerby::tools::lsp
