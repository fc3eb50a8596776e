#include <pwd.h>
#include <unistd.h>
#include <filesystem>

#include <fmt/format.h>

#include "base/refusal.hpp"
#include "cli/commands.hpp"
#include "content/numbers.hpp"
#include "net/http_client.hpp"
#include "runtime/admin/acts.hpp"
#include "runtime/admin/credentials.hpp"

namespace passerby::cli {
namespace {

namespace admin = runtime::admin;
using runtime::Json;

constexpr const char* folder_of_the_service = "/var/lib/passerby";
constexpr std::chrono::minutes ctl_patience{30};

admin::Credentials credentials_for(const CtlOptions& options, const content::Overrides& overrides) {
  if (!options.url.empty()) return {options.url, options.token};
  std::string folder = find_world(overrides).data_folder;
  std::error_code unreadable;
  const bool is_named = overrides.flags.contains("data") || overrides.environment.contains("PASSERBY_DATA");
  if (!is_named && !std::filesystem::exists(folder + "/admin.url", unreadable) &&
      exists(std::filesystem::symlink_status(folder_of_the_service, unreadable)))
    folder = folder_of_the_service;
  admin::Credentials posted = admin::Credentials::read(folder);
  if (!options.token.empty()) posted.token = options.token;
  return posted;
}

net::Address address_in(std::string_view url) {
  if (url.starts_with("http://")) url.remove_prefix(std::string_view("http://").size());
  if (url.ends_with('/')) url.remove_suffix(1);
  const std::size_t colon = url.rfind(':');
  const auto port = content::parse_number<std::uint16_t>(url.substr(colon + 1), 1, UINT16_MAX);
  if (colon == std::string_view::npos || !port || url.find('/') != std::string_view::npos)
    throw Refusal("bad_arguments", "the URL must have the form http://HOST:PORT");
  return {std::string(url.starts_with('[') ? url.substr(1, colon - 2) : url.substr(0, colon)), *port};
}

std::string operators_name() {
  if (const char* name = std::getenv("SUDO_USER")) return name;
  const passwd* user = getpwuid(getuid());
  return user == nullptr ? std::to_string(getuid()) : user->pw_name;
}

Json ask_server(const admin::Credentials& server, const admin::Act& act, const admin::Arguments& arguments) {
  const net::HttpPost post{
      address_in(server.url),
      std::string("/v1/") + act.name,
      {{"Authorization", "Bearer " + server.token}, {"User-Agent", "ctl (" + operators_name() + ")"}},
      Json(arguments).dump()};
  try {
    Json answer = Json::parse(*net::send_post(post, ctl_patience).body, nullptr, false);
    if (!answer.is_object()) throw std::runtime_error("it is no admin port");
    return answer;
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(fmt::format("no answer from {}: {}", server.url, error.what()));
  }
}

}  // namespace

std::string ctl_commands() {
  std::string text = "Commands:\n";
  for (const admin::Act& act : admin::all_acts())
    text += fmt::format("  {:<33}{}\n", act.usage(), act.summary);
  return text + fmt::format("  {:<33}{}", "console", "Prints a link to the operator's page");
}

Exit ctl(const CtlOptions& options, const content::Overrides& overrides) try {
  if (options.words == std::vector<std::string>{"console"}) {
    const admin::Credentials server = credentials_for(options, overrides);
    fmt::print("http://{}/#{}\n", address_in(server.url).to_string(), server.token);
    return Exit::success;
  }
  const admin::Act& act = admin::act_named(options.words.front());
  const admin::Arguments arguments = act.arguments_from({options.words.begin() + 1, options.words.end()});
  const Json answer = ask_server(credentials_for(options, overrides), act, arguments);

  const bool has_failed = answer.contains("error");
  if (options.json || (!has_failed && options.words.front() == "export")) {
    fmt::print("{}\n", answer.dump(options.json ? -1 : 2, ' ', true));
  } else if (!has_failed) {
    fmt::print("{}", runtime::as_text(answer));
  }
  if (!has_failed) return Exit::success;
  fmt::print(stderr, "error: {}", runtime::as_text(answer["error"].at("message")));
  return answer["error"].at("code") == "bad_arguments" ? Exit::wrong_call : Exit::failure;
} catch (const Refusal& refusal) {
  fmt::print(stderr, "error: {}", runtime::as_text(refusal.what()));
  return Exit::wrong_call;
}

}  // namespace passerby::cli
