#include "runtime/web/site.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/unicode.hpp"
#include "runtime/web/client_files.hpp"

namespace passerby::runtime {
namespace {

using net::HttpResponse;

/// A program that is no browser sends no origin.
bool is_allowed(const net::HttpRequest& request, const std::vector<std::string>& allowed) {
  if (!request.origin) return true;
  if (!unicode::is_valid(*request.origin) || !unicode::is_valid(request.host)) return false;
  const std::string origin = unicode::fold(*request.origin);
  const std::string host = unicode::fold(request.host);
  return origin == "http://" + host || origin == "https://" + host ||
         std::ranges::any_of(allowed, [&](const std::string& each) { return each == origin || each == "*"; });
}

}  // namespace

Site::Site(const content::Game& game, Log& log) : has_pages_(game.settings.web_client), log_(log) {
  publish(game);
  if (has_pages_) client_ = client_pages();
}

bool Site::publish(const content::Game& game) {
  const std::shared_ptr<const Edition> old = edition();
  Edition next{old->publication, old->pages, game.settings.allowed_origins};
  const std::shared_ptr<const content::Publication>& all = game.publication;
  const bool is_new = has_pages_ && (!old->publication || old->publication->catalogue != all->catalogue);
  if (is_new) {
    // Each page's bytes keep the whole publication alive.
    const auto part = [&](const std::string& bytes) {
      return std::shared_ptr<const std::string>(all, &bytes);
    };
    next.publication = all;
    next.pages = {
        {"/catalogue.json", {part(all->catalogue), "application/json", Page::Lifetime::until_replaced}}};
    for (const auto& [address, file] : all->files)
      next.pages.try_emplace('/' + address, part(file.bytes), file.content_type, Page::Lifetime::for_ever);
    for (const std::string& omission : all->omissions)
      log_.info("browsers draw plain shapes, since " + omission);
  }
  const std::scoped_lock lock(mutex_);
  edition_ = std::make_shared<Edition>(std::move(next));
  return is_new;
}

HttpResponse Site::answer(const net::HttpRequest& request) {
  // The pages too, since one would ask for a password.
  if (request.peer.is_exposed)
    return HttpResponse::with(
        403, "this port has no TLS, and serves only what comes through the server's trusted_proxies\n");
  if (request.names_a_client_in_vain && request.asks_for_websocket && !has_named_a_proxy_.exchange(true))
    log_.warning(
        fmt::format("a request from {} has X-Forwarded-For. If that is your proxy, add it to "
                    "trusted_proxies, or else its "
                    "players share one address and its limits",
                    request.peer.address.to_string()));
  const std::shared_ptr<const Edition> current = edition();
  const bool is_welcome = is_allowed(request, current->allowed_origins);
  if (!is_welcome && may_warn()) {
    // A browser does not tell its page why.
    log_.warning(
        fmt::format("a page of {} is refused, since that is not among the allowed_origins", *request.origin));
  }
  if (request.path == "/ws") {
    if (!is_welcome)
      return HttpResponse::with(403, "this origin is not among the server's allowed_origins\n");
    if (request.asks_for_websocket) return {HttpResponse::upgrade};
    HttpResponse refusal = HttpResponse::with(426, "this address is for WebSocket\n");
    refusal.headers = {{"Upgrade", "websocket"}};
    return refusal;
  }
  for (const Pages* pages : {&std::as_const(client_), &current->pages}) {
    const auto page = pages->find(request.path);
    if (page == pages->end()) continue;
    HttpResponse response = page->second.answer(request);
    if (request.origin && is_welcome)
      response.headers.emplace_back("Access-Control-Allow-Origin", *request.origin);
    return response;
  }
  return HttpResponse::with(404, "not found\n");
}

bool Site::may_warn() {
  const std::scoped_lock lock(mutex_);
  return warning_pace_.admits();
}

std::shared_ptr<const Site::Edition> Site::edition() const {
  const std::scoped_lock lock(mutex_);
  return edition_;
}

}  // namespace passerby::runtime
