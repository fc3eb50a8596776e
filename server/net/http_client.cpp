#include "net/http_client.hpp"

#include <curl/curl.h>

#include <array>
#include <memory>

namespace passerby::net {
namespace {

constexpr std::size_t most_answer_bytes = std::size_t{256} << 20;

using HeaderList = std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)>;

HeaderList headers_of(const HttpPost& post) {
  HeaderList list(curl_slist_append(nullptr, "Content-Type: application/json"), curl_slist_free_all);
  for (const auto& [name, value] : post.headers) {
    // libcurl would send it as it is, and so as further headers.
    if (value.find_first_of("\r\n") != std::string::npos)
      throw NoAnswer("the header " + name + " would have a line break in it", false);
    if (!list || curl_slist_append(list.get(), (name + ": " + value).c_str()) == nullptr)
      throw std::bad_alloc();
  }
  return list;
}

std::size_t take_piece(char* bytes, std::size_t /*one*/, std::size_t count, void* destination) {
  auto& body = *static_cast<std::string*>(destination);
  if (body.size() + count > most_answer_bytes) return 0;
  body.append(bytes, count);
  return count;
}

int ask_whether_to_stop(void* post, curl_off_t /*to_get*/, curl_off_t /*got*/, curl_off_t /*to_send*/,
                        curl_off_t /*sent*/) {
  return static_cast<const HttpPost*>(post)->gives_up() ? 1 : 0;
}

}  // namespace

std::string send_post(const HttpPost& post) {
  const HeaderList headers = headers_of(post);
  std::string body;
  std::array<char, CURL_ERROR_SIZE> cause{};
  const std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> call(curl_easy_init(), curl_easy_cleanup);
  const auto set = [&](CURLoption option, auto value) {
    if (const CURLcode code = curl_easy_setopt(call.get(), option, value); code != CURLE_OK)
      throw NoAnswer(curl_easy_strerror(code), false);
  };
  set(CURLOPT_URL, post.url.c_str());
  set(CURLOPT_PROTOCOLS_STR, "http,https");
  set(CURLOPT_PROXY, "");
  set(CURLOPT_HTTPHEADER, headers.get());
  set(CURLOPT_POSTFIELDS, post.json.c_str());
  set(CURLOPT_TIMEOUT, static_cast<long>(post.patience.count()));
  set(CURLOPT_WRITEFUNCTION, take_piece);
  set(CURLOPT_WRITEDATA, &body);
  set(CURLOPT_NOPROGRESS, 0L);
  set(CURLOPT_XFERINFOFUNCTION, ask_whether_to_stop);
  set(CURLOPT_XFERINFODATA, &post);
  set(CURLOPT_ERRORBUFFER, cause.data());

  const CURLcode code = curl_easy_perform(call.get());
  if (code == CURLE_OK) return body;
  long bytes_sent = 0;
  curl_easy_getinfo(call.get(), CURLINFO_REQUEST_SIZE, &bytes_sent);
  if (code == CURLE_ABORTED_BY_CALLBACK) throw NoAnswer("interrupted", bytes_sent > 0);
  if (code == CURLE_WRITE_ERROR) throw NoAnswer("it sent more than 256 MiB", true);
  throw NoAnswer(cause.front() != '\0' ? cause.data() : curl_easy_strerror(code), bytes_sent > 0);
}

}  // namespace passerby::net
