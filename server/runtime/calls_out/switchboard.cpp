#include "runtime/calls_out/switchboard.hpp"

#include <fmt/core.h>

#include "base/unicode.hpp"
#include "net/http_client.hpp"

namespace passerby::runtime {

Switchboard::Switchboard(const content::Settings& settings, store::Store& store, Log& log) : log_(log) {
  for (const auto& [name, service] : settings.services) {
    if (service.url.empty()) continue;
    if (!settings.private_network && !net::is_private_url(service.url))
      throw std::runtime_error(
          fmt::format("the service '{}' has no TLS; give it an https:// URL, or set private_network", name));
    lines_.try_emplace(name, name, service, store, log);
  }
}

void Switchboard::ask(const records::Query& query, const std::function<void(records::Answer)>& on_answer) {
  const auto line = lines_.find(query.http().service());
  if (line == lines_.end()) {
    if (!has_warned_.exchange(true))
      log_.warning(fmt::format("a script calls the service '{}', which has no URL in the settings",
                               unicode::printable(query.http().service())));
    return on_answer(store::failure_of(query));
  }
  line->second.request(query.http(), [answer = store::failure_of(query),
                                      on_answer](std::optional<records::Answer::Http> http) mutable {
    if (http) *answer.mutable_http() = std::move(*http);
    on_answer(std::move(answer));
  });
}

void Switchboard::stop() {
  for (auto& [name, line] : lines_) line.stop();
}

}  // namespace passerby::runtime
