#include "bus/nats_servers.hpp"

#include <curl/curl.h>
#include <algorithm>
#include <memory>
#include <stdexcept>

#include "base/unicode.hpp"

namespace passerby::bus {
namespace {

[[noreturn]] void refuse(std::size_t number, const char* why) {
  throw std::runtime_error("URL " + std::to_string(number) + " of the setting nats " + why +
                           "; in a password, write a comma as %2C and % as %25");
}

std::string percent_decoded(std::string_view text) {
  int size = 0;
  const std::unique_ptr<char, void (*)(void*)> bytes(
      curl_easy_unescape(nullptr, std::string(text).c_str(), 0, &size), curl_free);
  if (!bytes) throw std::bad_alloc();
  return {bytes.get(), static_cast<std::size_t>(size)};
}

bool is_host_and_port(std::string_view address) {
  const std::size_t end_of_host = address.starts_with('[') ? address.find(']') : 0;
  const std::size_t colon = address.find(':', end_of_host);
  return !address.empty() && colon != 0 &&
         (colon == std::string_view::npos ||
          address.find_first_not_of("0123456789", colon + 1) == std::string_view::npos);
}

NatsServer read_url(std::string_view url, const std::vector<NatsServer>& earlier) {
  const std::size_t number = earlier.size() + 1;
  NatsServer server;
  if (url.starts_with("nats://") || url.starts_with("tls://")) {
    server.needs_tls = url.starts_with("tls://");
    url.remove_prefix(url.find("://") + 3);
  } else if (earlier.empty() || url.find_first_of("@/") != std::string_view::npos) {
    // It may be the rest of a password that has a comma in it.
    refuse(number, "must begin with nats:// or tls://");
  } else {
    server.needs_tls = earlier.back().needs_tls;
  }
  if (const std::size_t at = url.rfind('@'); at != std::string_view::npos) {
    const std::size_t colon = std::min(url.find(':'), at);
    server.user = percent_decoded(url.substr(0, colon));
    if (colon < at) server.password = percent_decoded(url.substr(colon + 1, at - colon - 1));
    url.remove_prefix(at + 1);
  }
  server.address = url.substr(0, url.find('/'));
  if (!is_host_and_port(server.address)) refuse(number, "needs a host, and a port that is a number");
  return server;
}

}  // namespace

std::vector<NatsServer> nats_servers_in(std::string_view urls) {
  std::vector<NatsServer> servers;
  for (std::size_t start = 0; start <= urls.size();) {
    const std::size_t end = std::min(urls.find(',', start), urls.size());
    servers.push_back(read_url(unicode::trimmed(urls.substr(start, end - start)), servers));
    start = end + 1;
  }
  return servers;
}

}  // namespace passerby::bus
