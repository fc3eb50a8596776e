#pragma once

#include <atomic>
#include <mutex>

#include "content/services.hpp"
#include "net/event_loop.hpp"
#include "net/http_client.hpp"
#include "net/pace.hpp"
#include "runtime/log.hpp"
#include "store/store.hpp"

namespace passerby::runtime {

/// This node's calls to one service. Each has threads of its own, so a slow one holds up no other.
class ServiceLine : Pinned {
 public:
  using OnAnswer = std::function<void(std::optional<records::Answer::Http>)>;

  ServiceLine(std::string name, content::Service service, store::Store& store, Log& log);
  ~ServiceLine() { stop(); }

  /// From any thread. It calls back exactly once, with nothing if no answer came.
  void request(records::HttpCall call, OnAnswer on_answer);
  void stop();

 private:
  /// Throws `net::NoAnswer`.
  [[nodiscard]] net::HttpAnswer send(const records::HttpCall& call, const std::string& idempotency_key) const;
  [[nodiscard]] std::string without_secrets(std::string text) const;
  /// Each second, and sooner while there are more.
  void deliver_webhooks();
  void deliver(const store::Webhook& webhook);
  [[nodiscard]] bool is_within_rate();
  void warn(const std::string& problem);

  const std::string name_;
  const content::Service service_;
  store::Store& store_;
  Log& log_;
  std::mutex mutex_;
  net::Pace pace_;
  net::Pace warning_pace_{1};
  std::atomic<std::size_t> requests_waiting_ = 0;
  std::atomic<bool> is_stopping_ = false;
  net::ThreadPool request_threads_{"service", 16};
  net::ThreadPool webhook_threads_{"webhook", 1};
  net::Timer next_look_{webhook_threads_, [this] { deliver_webhooks(); }};
};

}  // namespace passerby::runtime
