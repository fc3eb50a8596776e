#include "cli/admin_client.hpp"

#include <pwd.h>
#include <unistd.h>
#include <csignal>
#include <filesystem>

#include <fmt/format.h>

#include "base/refusal.hpp"
#include "content/numbers.hpp"
#include "net/http_client.hpp"

namespace passerby::cli {
namespace {

constexpr const char* folder_of_the_service = "/var/lib/passerby";

/// Holds SIGINT and SIGTERM back, so that a call can be given up in good order.
class Interruptions : Pinned {
 public:
  Interruptions() {
    sigemptyset(&held_);
    for (const int signal : {SIGINT, SIGTERM}) sigaddset(&held_, signal);
    pthread_sigmask(SIG_BLOCK, &held_, &before_);
  }
  ~Interruptions() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

  [[nodiscard]] bool take_one() const {
    const timespec at_once{};
    return sigtimedwait(&held_, nullptr, &at_once) > 0;
  }

 private:
  sigset_t held_{};
  sigset_t before_{};
};

/// With its scheme, and no slash at its end. Without a port, the token would go to any web server on that
/// host.
std::string in_full(std::string url) {
  if (url.find("://") == std::string::npos) url.insert(0, "http://");
  if (url.ends_with('/')) url.pop_back();
  const std::string_view before_path = std::string_view(url).substr(0, url.find('/', url.find("://") + 3));
  const bool has_port =
      content::parse_number<std::uint16_t>(before_path.substr(before_path.rfind(':') + 1), 1, UINT16_MAX)
          .has_value();
  if (!url.starts_with("https://") && !(url.starts_with("http://") && has_port))
    throw Refusal("bad_arguments", "the URL must have the form http://HOST:PORT, or begin with https://");
  return url;
}

std::string folder_of_the_server(const WorldOptions& world, bool is_for_a_change) {
  namespace fs = std::filesystem;
  std::string folder = find_data_folder(world);
  std::error_code unreadable;
  if (world.names("data") || fs::exists(folder + "/admin.url", unreadable) ||
      !exists(fs::symlink_status(folder_of_the_service, unreadable)))
    return folder;
  if (is_for_a_change && fs::exists(folder + "/lock", unreadable))
    throw std::runtime_error(
        fmt::format("no server is using the data folder {}; for the service, add --data {}", folder,
                    folder_of_the_service));
  fmt::print(stderr, "asking the server of {}\n", folder_of_the_service);
  return folder_of_the_service;
}

std::string operators_name() {
  if (const char* name = std::getenv("SUDO_USER")) return name;
  const passwd* user = getpwuid(getuid());
  return user == nullptr ? std::to_string(getuid()) : user->pw_name;
}

}  // namespace

runtime::admin::Credentials find_server(const CtlOptions& options, const WorldOptions& world,
                                        bool is_for_a_change) {
  if (!options.url.empty()) return {in_full(options.url), options.token};
  // A flag overrules the environment.
  const char* url = std::getenv("PASSERBY_ADMIN_URL");
  if (url != nullptr && *url != '\0' && !world.game && !world.overrides.flags.contains("data"))
    return {in_full(url), options.token};
  auto posted = runtime::admin::Credentials::read(folder_of_the_server(world, is_for_a_change));
  if (!options.token.empty()) posted.token = options.token;
  return posted;
}

runtime::Json ask_server(const runtime::admin::Credentials& server, const runtime::admin::Act& act,
                         const runtime::admin::Arguments& arguments, const CtlOptions& options) {
  const Interruptions interruptions;
  const std::chrono::minutes usual_patience(act.lane == runtime::admin::Act::Lane::slow ? 30 : 1);
  net::HttpCall post{
      server.url + "/v1/" + act.name,
      {{"Authorization", "Bearer " + server.token}, {"User-Agent", "ctl (" + operators_name() + ")"}},
      runtime::Json(arguments).dump(),
      options.timeout_s ? std::chrono::seconds(*options.timeout_s) : usual_patience,
      [&] { return interruptions.take_one(); }};
  if (act.takes_a_key()) post.headers.emplace_back("Idempotency-Key", '"' + options.key.value() + '"');
  runtime::Json answer = runtime::Json::parse(net::call_http(post).body, nullptr, false);
  if (!answer.is_object()) throw net::NoAnswer("it is no admin port", true);
  return answer;
}

}  // namespace passerby::cli
