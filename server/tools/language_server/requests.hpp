#pragma once

#include <nlohmann/json.hpp>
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

}  // namespace passerby::tools::lsp
