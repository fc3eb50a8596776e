#pragma once

#include <functional>
#include <optional>

#include "content/settings.hpp"
#include "net/http_port.hpp"
#include "net/pace.hpp"
#include "runtime/admin/credentials.hpp"
#include "runtime/admin/executor.hpp"
#include "runtime/web/page.hpp"

namespace passerby::runtime::admin {

/// The admin port: an act for each path below `/v1/`, behind a token, and the operator's page.
class Api : Pinned {
 public:
  /// Answers for the paths of monitoring, which need no token.
  using Probes = std::function<std::optional<net::HttpResponse>(std::string_view path)>;

  Api(net::EventLoop& network, const net::Listening& listening, const content::Settings& settings,
      Executor& executor, const Clearances& clearances, Probes probes, Log& log);

  [[nodiscard]] const std::string& url() const { return credentials_.url(); }

 private:
  void answer(const net::HttpRequest& request, const net::HttpPort::Respond& respond);
  /// Throws `Refusal` unless it has a token.
  [[nodiscard]] Caller caller_of(const net::HttpRequest& request);

  Executor& executor_;
  const Clearances& clearances_;
  Probes probes_;
  Log& log_;
  Pages pages_;
  net::Pace warning_pace_{1};
  net::HttpPort port_;
  PostedCredentials credentials_;
};

}  // namespace passerby::runtime::admin
