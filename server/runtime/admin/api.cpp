#include "runtime/admin/api.hpp"

#include "base/unicode.hpp"
#include "runtime/web/client_files.hpp"

namespace passerby::runtime::admin {
namespace {

using net::HttpResponse;

unsigned status_for(std::string_view code) {
  if (code.empty()) return 200;
  if (code == "bad_arguments") return 400;
  if (code == "bad_token") return 401;
  if (code == "not_found" || code == "unknown_command") return 404;
  if (code == "bad_method") return 405;
  if (code == "key_reused") return 422;
  if (code == "failed") return 500;
  if (code == "timeout") return 504;
  return code == "busy" || code == "unavailable" ? 503 : 409;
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
  const auto stay_flat = [&](int depth, Json::parse_event_t, const Json&) {
    if (depth > 1) refuse();
    return true;
  };
  const Json object = Json::parse(body, stay_flat, false);
  if (!object.is_object()) refuse();
  for (const auto& member : object.items()) {
    if (!member.value().is_string() && !member.value().is_number()) refuse();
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

Api::Api(net::EventLoop& network, const content::Settings& settings, Desk& desk, Probes probes, Log& log)
    : desk_(desk),
      probes_(std::move(probes)),
      log_(log),
      pages_(console_pages()),
      port_({&network, 1},
            {.address = {settings.admin_bind, settings.admin_port},
             .send_queue_bytes = std::size_t{1} << 20,
             .is_for_operators = true},
            {[this](const net::HttpRequest& request, const net::HttpPort::Respond& respond) {
              answer(request, respond);
            }}),
      credentials_(settings.data, port_.address(), settings.admin_token) {}

void Api::answer(const net::HttpRequest& request, const net::HttpPort::Respond& respond) try {
  constexpr std::string_view prefix = "/v1/";
  constexpr std::size_t longest_agent = 100;
  const bool only_reads = request.method == "GET" || request.method == "HEAD";
  if (const auto page = pages_.find(request.path); page != pages_.end() && only_reads)
    return respond(page->second.answer(request));
  if (std::optional<HttpResponse> report = probes_(request.path)) return respond(std::move(*report));
  if (!request.path.starts_with(prefix)) throw Refusal("not_found", "the commands are below /v1/");

  authorise(request);
  const Act& act = act_named(unicode::printable(request.path.substr(prefix.size())));
  if (request.method != "POST" && (!only_reads || act.is_logged()))
    throw Refusal("bad_method", "that takes a POST");
  Call call{{"token: " + unicode::printable(request.user_agent.substr(0, longest_agent))},
            arguments_in(request.body),
            key_in(request)};
  act.check(call.arguments);
  desk_.submit(act, std::move(call), [respond](const Reply& reply) { respond(response_for(reply)); });
} catch (const Refusal& refusal) {
  respond(response_for({refusal.code(), done(refusal.what())}));
}

void Api::authorise(const net::HttpRequest& request) {
  constexpr std::string_view scheme = "bearer ";
  const std::string_view shown = request.authorization;
  if (unicode::to_lower(unicode::printable(shown.substr(0, scheme.size()))) == scheme &&
      credentials_.is_token(shown.substr(scheme.size())))
    return;
  if (const net::Clock::time_point now = net::Clock::now(); warning_pace_.next_allowed() <= now) {
    warning_pace_.count(now);
    log_.warning("a request to the admin port has the wrong token, or none");
  }
  throw Refusal("bad_token",
                "the token is wrong or missing; the server's is in admin.token, in its data folder");
}

}  // namespace passerby::runtime::admin
