#include "runtime/admin/api.hpp"

#include "base/unicode.hpp"
#include "runtime/web/client_files.hpp"
#include "script/limits.hpp"

namespace passerby::runtime::admin {
namespace {

using net::HttpResponse;

unsigned status_for(std::string_view code) {
  if (code.empty()) return 200;
  if (code == "bad_arguments") return 400;
  if (code == "bad_token") return 401;
  if (code == "not_allowed" || code == "tls_required") return 403;
  if (code == "not_found" || code == "unknown_command") return 404;
  if (code == "bad_method") return 405;
  if (code == "key_reused") return 422;
  if (code == "failed") return 500;
  if (code == "timeout") return 504;
  return code == "busy" || code == "unavailable" || code == "interrupted" ? 503 : 409;
}

HttpResponse response_for(const Reply& reply) {
  Json body = reply.body;
  if (!reply.code.empty()) {
    body = {{"error", {{"code", reply.code}}}};
    body["error"].update(reply.body);
  }
  HttpResponse response =
      HttpResponse::with(status_for(reply.code), as_line(body) + '\n', "application/json");
  response.headers = {{"Cache-Control", "no-store"}};
  if (reply.code == "bad_token") response.headers.emplace_back("WWW-Authenticate", "Bearer");
  if (reply.code == "bad_method") response.headers.emplace_back("Allow", "POST");
  return response;
}

Arguments arguments_in(std::string_view body) {
  Arguments arguments;
  if (body.empty()) return arguments;
  const auto refuse = [] {
    throw Refusal("bad_arguments", "the body must be a JSON object of strings and numbers");
  };
  const auto stay_shallow = [&](int depth, Json::parse_event_t, const Json&) {
    if (std::cmp_greater(depth, 1 + script::limits::list_depth)) refuse();
    return true;
  };
  const Json object = Json::parse(body, stay_shallow, false);
  if (!object.is_object()) refuse();
  for (const auto& member : object.items()) {
    if (!member.value().is_string() && !member.value().is_number() && member.key() != "json") refuse();
    arguments[member.key()] =
        member.value().is_string() ? member.value().get<std::string>() : member.value().dump();
  }
  return arguments;
}

/// Empty if it has none.
std::string key_in(const net::HttpRequest& request) {
  if (!request.idempotency_key) return "";
  std::string_view key = *request.idempotency_key;
  if (key.size() > 1 && key.starts_with('"') && key.ends_with('"')) key = key.substr(1, key.size() - 2);
  check_key(key);
  return std::string(key);
}

}  // namespace

Api::Api(net::EventLoop& network, const net::Listening& listening, const content::Settings& settings,
         Executor& executor, const Clearances& clearances, Probes probes, Log& log)
    : executor_(executor),
      clearances_(clearances),
      probes_(std::move(probes)),
      log_(log),
      pages_(console_pages()),
      port_({&network, 1}, listening,
            {[this](const net::HttpRequest& request, const net::HttpPort::Respond& respond) {
              answer(request, respond);
            }}),
      credentials_(settings.data, port_.address(), settings.admin_token) {}

void Api::answer(const net::HttpRequest& request, const net::HttpPort::Respond& respond) try {
  constexpr std::string_view prefix = "/v1/";
  const bool only_reads = request.method == "GET" || request.method == "HEAD";
  if (std::optional<HttpResponse> report = probes_(request.path)) return respond(std::move(*report));
  if (request.peer.is_exposed)
    throw Refusal("tls_required",
                  "this port has no TLS, and takes only what comes through the server's trusted_proxies");
  if (const auto page = pages_.find(request.path); page != pages_.end() && only_reads)
    return respond(page->second.answer(request));
  if (!request.path.starts_with(prefix)) throw Refusal("not_found", "the commands are below /v1/");

  Caller caller = caller_of(request);
  const Act& act = act_named(unicode::printable(request.path.substr(prefix.size())));
  if (request.method != "POST" && (!only_reads || act.is_logged()))
    throw Refusal("bad_method", "that takes a POST");
  Call call{std::move(caller), arguments_in(request.body), key_in(request)};
  act.check(call.arguments);
  executor_.submit(act, std::move(call), [respond](const Reply& reply) { respond(response_for(reply)); });
} catch (const Refusal& refusal) {
  respond(response_for({refusal.code(), done(refusal.what())}));
}

Caller Api::caller_of(const net::HttpRequest& request) {
  constexpr std::string_view scheme = "bearer ";
  constexpr std::size_t longest_agent = 100;
  const std::string address = request.peer.address.to_string();
  if (unicode::to_lower(unicode::printable(request.authorization.substr(0, scheme.size()))) == scheme) {
    const std::string_view shown = request.authorization.substr(scheme.size());
    if (credentials_.is_token(shown))
      return {.name = "token: " + unicode::printable(request.user_agent.substr(0, longest_agent)),
              .address = address};
    if (const std::optional<store::ApiToken> token = clearances_.api_token(shown))
      return Caller::with(*token, address);
  }
  if (warning_pace_.admits())
    log_.warning("a request from " + address + " to the admin port has the wrong token, or none");
  throw Refusal("bad_token",
                "the token is wrong or missing; the server's is in admin.token, in its data folder");
}

}  // namespace passerby::runtime::admin
