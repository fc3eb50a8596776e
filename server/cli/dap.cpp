#include <unistd.h>

#include "cli/admin_client.hpp"
#include "cli/commands.hpp"
#include "tools/debug_adapter/debug_adapter.hpp"

namespace passerby::cli {

Exit serve_debugger(const WorldOptions& world) {
  using runtime::Json;
  const auto find = [&](const Json& arguments) -> tools::dap::Exchange {
    const CtlOptions options{
        .url = arguments.value("url", ""), .token = arguments.value("token", ""), .timeout_s = 10};
    WorldOptions meant = world;
    meant.game = arguments.at("game").get<std::string>();
    if (arguments.contains("data")) meant.overrides.flags["data"] = arguments["data"].get<std::string>();
    return [options, server = find_server(options, meant, false),
            session = runtime::admin::new_key()](const Json& request) {
      Json answer = ask_server(server, runtime::admin::act_named("debug"),
                               {{"session", session}, {"json", runtime::as_line(request)}}, options);
      if (answer.contains("error"))
        throw std::runtime_error(answer["error"].at("message").get<std::string>());
      return std::move(answer["messages"]);
    };
  };
  tools::dap::serve(STDIN_FILENO, stdout, world.overrides, find);
  return Exit::success;
}

}  // namespace passerby::cli
