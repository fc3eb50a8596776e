#pragma once

#include <memory>
#include <string>

#include "net/event_loop.hpp"
#include "net/transport.hpp"

struct ssl_ctx_st;

namespace passerby::net {

/// The server's certificate and key, from PEM files.
class Tls {
 public:
  /// Both throw `std::runtime_error`, which names the file and the cause.
  Tls(std::string certificate_path, std::string key_path);
  /// For connections from now on. If it throws, the old certificate stays.
  void reload();

  /// A peer that speaks no TLS is sent `refusal` in the clear, which must outlive the transport.
  [[nodiscard]] std::shared_ptr<Transport> protect(std::shared_ptr<Transport> transport, EventLoop& loop,
                                                   std::string_view refusal) const;

 private:
  std::string certificate_path_;
  std::string key_path_;
  std::shared_ptr<ssl_ctx_st> context_;
};

}  // namespace passerby::net
