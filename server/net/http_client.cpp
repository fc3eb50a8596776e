#include "net/http_client.hpp"

#include <curl/curl.h>

#include <array>
#include <cstdlib>
#include <memory>

#include "base/ip_address.hpp"

namespace passerby::net {
namespace {

using HeaderList = std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)>;

struct Transfer {
  const HttpCall& request;
  HttpAnswer answer;
};

HeaderList headers_of(const HttpCall& request) {
  const char* first = request.json ? "Content-Type: application/json" : "Accept: application/json";
  HeaderList list(curl_slist_append(nullptr, first), curl_slist_free_all);
  for (const auto& [name, value] : request.headers) {
    // libcurl would send it as it is, and so as further headers.
    if (value.find_first_of("\r\n") != std::string::npos)
      throw NoAnswer("the header " + name + " would have a line break in it", false);
    if (!list || curl_slist_append(list.get(), (name + ": " + value).c_str()) == nullptr)
      throw std::bad_alloc();
  }
  return list;
}

std::size_t take_piece(char* bytes, std::size_t /*one*/, std::size_t count, void* destination) {
  auto& [request, answer] = *static_cast<Transfer*>(destination);
  if (answer.body.size() + count > request.most_answer_bytes) return 0;
  answer.body.append(bytes, count);
  return count;
}

int ask_whether_to_stop(void* request, curl_off_t /*to_get*/, curl_off_t /*got*/, curl_off_t /*to_send*/,
                        curl_off_t /*sent*/) {
  return static_cast<const HttpCall*>(request)->gives_up() ? 1 : 0;
}

}  // namespace

HttpAnswer call_http(const HttpCall& request) {
  const HeaderList headers = headers_of(request);
  Transfer transfer{request};
  std::array<char, CURL_ERROR_SIZE> cause{};
  const std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> call(curl_easy_init(), curl_easy_cleanup);
  const auto set = [&](CURLoption option, auto value) {
    if (const CURLcode code = curl_easy_setopt(call.get(), option, value); code != CURLE_OK)
      throw NoAnswer(curl_easy_strerror(code), false);
  };
  set(CURLOPT_URL, request.url.c_str());
  set(CURLOPT_PROTOCOLS_STR, "http,https");
  set(CURLOPT_PROXY, "");
  set(CURLOPT_HTTPHEADER, headers.get());
  if (request.json) set(CURLOPT_POSTFIELDS, request.json->c_str());
  if (!request.method.empty()) set(CURLOPT_CUSTOMREQUEST, request.method.c_str());
  if (const char* authorities = std::getenv("SSL_CERT_FILE")) set(CURLOPT_CAINFO, authorities);
  set(CURLOPT_NOSIGNAL, 1L);
  set(CURLOPT_TIMEOUT, static_cast<long>(request.patience.count()));
  set(CURLOPT_WRITEFUNCTION, take_piece);
  set(CURLOPT_WRITEDATA, &transfer);
  set(CURLOPT_NOPROGRESS, 0L);
  set(CURLOPT_XFERINFOFUNCTION, ask_whether_to_stop);
  set(CURLOPT_XFERINFODATA, &request);
  set(CURLOPT_ERRORBUFFER, cause.data());

  const CURLcode code = curl_easy_perform(call.get());
  curl_easy_getinfo(call.get(), CURLINFO_RESPONSE_CODE, &transfer.answer.status);
  curl_off_t retry_after = 0;
  curl_easy_getinfo(call.get(), CURLINFO_RETRY_AFTER, &retry_after);
  transfer.answer.retry_after = std::chrono::seconds(retry_after);
  if (code == CURLE_OK) return std::move(transfer.answer);
  long bytes_sent = 0;
  curl_easy_getinfo(call.get(), CURLINFO_REQUEST_SIZE, &bytes_sent);
  if (code == CURLE_ABORTED_BY_CALLBACK) throw NoAnswer("interrupted", bytes_sent > 0);
  if (code == CURLE_WRITE_ERROR)
    throw NoAnswer("it sent more than " + std::to_string(request.most_answer_bytes >> 10) + " KiB", true);
  throw NoAnswer(cause.front() != '\0' ? cause.data() : curl_easy_strerror(code), bytes_sent > 0);
}

bool is_private_url(const std::string& url) {
  const std::unique_ptr<CURLU, decltype(&curl_url_cleanup)> parsed(curl_url(), curl_url_cleanup);
  char* name = nullptr;
  if (curl_url_set(parsed.get(), CURLUPART_URL, url.c_str(), 0) != CURLUE_OK ||
      curl_url_get(parsed.get(), CURLUPART_HOST, &name, 0) != CURLUE_OK)
    return false;
  const std::string host = std::unique_ptr<char, decltype(&curl_free)>(name, curl_free).get();
  const bool is_loopback =
      host == "localhost" || host == "[::1]" || IpAddress::parse(host).value_or(IpAddress()).is_loopback();
  return url.starts_with("https://") || (url.starts_with("http://") && is_loopback);
}

}  // namespace passerby::net
