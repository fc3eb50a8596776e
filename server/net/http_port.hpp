#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "net/acceptor.hpp"

namespace passerby::net {

struct HttpRequest {
  Peer peer;
  /// It has an `X-Forwarded-For` that was not believed.
  bool names_a_client_in_vain = false;
  std::string_view method;
  /// Without the query.
  std::string_view path;
  std::string_view host;
  std::optional<std::string_view> origin;
  std::string_view if_none_match;
  std::string_view authorization;
  std::string_view user_agent;
  std::optional<std::string_view> idempotency_key;
  std::string_view body;
  bool accepts_gzip = false;
  bool asks_for_websocket = false;
};

struct HttpResponse {
  /// The status that lets a WebSocket in.
  static constexpr unsigned upgrade = 101;

  static HttpResponse with(unsigned status, std::string body, std::string content_type = "text/plain") {
    return {status, std::move(content_type), std::make_shared<std::string>(std::move(body))};
  }

  unsigned status = 200;
  std::string content_type;
  /// Shared, so that many can fetch a large file at once.
  std::shared_ptr<const std::string> body;
  std::vector<std::pair<std::string, std::string>> headers;
};

/// Answers requests, one for each connection. The handlers are called on that connection's loop.
class HttpPort {
 public:
  /// To be called once, on that loop, now or later. The request is valid until then.
  using Respond = std::function<void(HttpResponse)>;

  struct Handlers {
    std::function<void(const HttpRequest&, Respond)> answer;
    std::function<void(Accepted)> on_websocket;
  };

  /// Throws `std::runtime_error` if the address cannot be listened on.
  HttpPort(std::span<EventLoop> loops, const Listening& listening, Handlers handlers);
  ~HttpPort();

  [[nodiscard]] Address address() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace passerby::net
