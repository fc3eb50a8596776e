#include "runtime/calls_out/service_line.hpp"

#include <fmt/core.h>

#include <future>

#include "base/unicode.hpp"
#include "net/http_client.hpp"
#include "script/limits.hpp"

namespace passerby::runtime {
namespace {

constexpr std::size_t most_requests_waiting = 1024;
constexpr std::size_t webhooks_at_once = 8;
constexpr std::chrono::days webhook_lifetime{3};

std::chrono::seconds delay_after(int tries) {
  return std::min<std::chrono::seconds>(std::chrono::seconds(1 << std::min(tries - 1, 20)),
                                        std::chrono::minutes(10));
}

}  // namespace

ServiceLine::ServiceLine(std::string name, content::Service service, store::Store& store, Log& log)
    : name_(std::move(name)),
      service_(std::move(service)),
      store_(store),
      log_(log),
      pace_(service_.requests_per_second) {
  webhook_threads_.post([this] { deliver_webhooks(); });
}

void ServiceLine::stop() {
  is_stopping_ = true;
  request_threads_.join();
  webhook_threads_.join();
}

void ServiceLine::request(records::HttpCall call, OnAnswer on_answer) {
  if (requests_waiting_ >= most_requests_waiting || !is_within_rate()) {
    warn("a request is refused, since there are more than its requests_per_second");
    return on_answer(std::nullopt);
  }
  ++requests_waiting_;
  request_threads_.post([this, call = std::move(call), on_answer = std::move(on_answer),
                         deadline = net::Clock::now() + service_.timeout] {
    --requests_waiting_;
    try {
      if (net::Clock::now() > deadline) throw net::NoAnswer("it has waited too long behind others", false);
      net::HttpAnswer answer = send(call, "");
      records::Answer::Http result;
      result.set_status(static_cast<std::uint32_t>(answer.status));
      result.set_body(without_secrets(std::move(answer.body)));
      on_answer(std::move(result));
    } catch (const net::NoAnswer& failure) {
      warn(std::string("a request has failed: ") + failure.what());
      on_answer(std::nullopt);
    }
  });
}

net::HttpAnswer ServiceLine::send(const records::HttpCall& call, const std::string& idempotency_key) const {
  net::HttpCall request{.url = service_.url + call.target(),
                        .headers = {service_.headers.begin(), service_.headers.end()},
                        .patience = service_.timeout,
                        .gives_up = [this] { return is_stopping_.load(); },
                        .most_answer_bytes = script::limits::text_bytes,
                        .method = call.method()};
  if (call.has_json()) request.json = call.json();
  if (!idempotency_key.empty()) request.headers.emplace_back("Idempotency-Key", idempotency_key);
  for (const records::HttpCall::Header& header : call.headers()) {
    const auto is_the_same = [&](const auto& own) {
      return unicode::fold(own.first) == unicode::fold(header.name());
    };
    if (std::ranges::none_of(service_.headers, is_the_same))
      request.headers.emplace_back(header.name(), header.value());
  }
  return net::call_http(request);
}

/// A service may quote a token or its own URL, as in an error, and its answer is read by a script and
/// recorded.
std::string ServiceLine::without_secrets(std::string text) const {
  constexpr std::size_t shortest_secret = 8;
  const auto hide = [&text](std::string_view secret) {
    for (std::size_t at = 0;
         secret.size() >= shortest_secret && (at = text.find(secret, at)) != std::string::npos;)
      text.replace(at, secret.size(), "***");
  };
  hide(service_.url);
  // Some services have their token in the path. Shorter segments are words.
  constexpr std::size_t shortest_token = 12;
  for (std::string_view rest = service_.url; !rest.substr(0, rest.rfind('/') + 1).ends_with("://");
       rest = rest.substr(0, rest.rfind('/'))) {
    if (const std::string_view last = rest.substr(rest.rfind('/') + 1); last.size() >= shortest_token)
      hide(last);
  }
  // The last word, as after `Bearer`.
  for (const auto& [name, value] : service_.headers)
    hide(std::string_view(value).substr(value.rfind(' ') + 1));
  return text;
}

void ServiceLine::deliver_webhooks() {
  bool may_be_more = false;
  try {
    const std::vector<store::Webhook> due =
        store_.take_webhooks(name_, webhooks_at_once, 2 * service_.timeout + std::chrono::seconds(10));
    may_be_more = due.size() == webhooks_at_once;
    std::vector<std::future<void>> deliveries;
    for (const store::Webhook& each : due)
      deliveries.push_back(std::async(std::launch::async, [this, &each] { deliver(each); }));
    for (std::future<void>& delivery : deliveries) delivery.get();
  } catch (const store::StoreError& error) {
    log_.debug(std::string("cannot read the webhooks: ") + error.what());
  }
  const net::Clock::duration spacing =
      net::Clock::duration(std::chrono::seconds(webhooks_at_once)) / service_.requests_per_second;
  next_look_.fire_at(
      net::Clock::now() +
      (may_be_more ? spacing : std::max<net::Clock::duration>(spacing, std::chrono::seconds(1))));
}

void ServiceLine::deliver(const store::Webhook& webhook) {
  std::string problem;
  std::chrono::seconds delay = delay_after(webhook.tries);
  try {
    const net::HttpAnswer answer = send(webhook.call, webhook.key);
    if (answer.status / 100 != 2) problem = fmt::format("it answers {}", answer.status);
    delay = std::clamp<std::chrono::seconds>(answer.retry_after, delay, std::chrono::hours(1));
  } catch (const net::NoAnswer& failure) {
    problem = failure.what();
  }
  const bool is_too_old = std::chrono::system_clock::now() > webhook.made + webhook_lifetime;
  if (!problem.empty() && is_too_old) {
    log_.error(fmt::format("service {}: the webhook {} to {} is given up after {} tries: {}", name_,
                           webhook.key, webhook.call.target(), webhook.tries, without_secrets(problem)));
  } else if (!problem.empty()) {
    warn("a webhook will be tried again: " + problem);
  }
  store_.settle_webhook(webhook, problem.empty() || is_too_old ? std::nullopt : std::optional(delay));
}

bool ServiceLine::is_within_rate() {
  const std::scoped_lock lock(mutex_);
  return pace_.admits();
}

void ServiceLine::warn(const std::string& problem) {
  const std::scoped_lock lock(mutex_);
  if (!is_stopping_ && warning_pace_.admits())
    log_.warning(fmt::format("service {}: {}", name_, without_secrets(problem)));
}

}  // namespace passerby::runtime
