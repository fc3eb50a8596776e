#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "net/address.hpp"
#include "net/event_loop.hpp"

namespace passerby::net {

struct HttpResponse {
  unsigned status = 200;
  std::string content_type = "text/plain";
  std::string body;
};

/// Answers GET and HEAD requests, on its loop's one thread.
class HttpPort {
 public:
  /// Is given the path, without the query.
  using Handler = std::function<HttpResponse(std::string_view path)>;

  /// Throws `std::runtime_error` if the address cannot be listened on.
  HttpPort(EventLoop& loop, const Address& address, Handler handler);
  ~HttpPort();

  [[nodiscard]] Address address() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace passerby::net
