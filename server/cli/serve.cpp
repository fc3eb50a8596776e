#include <fmt/core.h>

#include <csignal>

#include "cli/commands.hpp"
#include "content/game.hpp"
#include "runtime/daemon.hpp"
#include "runtime/fatal_errors.hpp"

namespace passerby::cli {

Exit serve(const std::string& folder, const content::Overrides& overrides) try {
  // Until the daemon takes it over. It would otherwise end the process.
  std::signal(SIGHUP, SIG_IGN);
  runtime::GameSource source{folder, overrides};
  Diagnostics diagnostics;
  std::set<std::string> other_files;
  std::optional<content::Game> game = content::load_game(folder, overrides, diagnostics, &other_files);
  source.state.follow(other_files);
  if (!game || game->settings.log_format == "text") report(diagnostics);
  if (!game) return Exit::failure;
  runtime::Log log(game->settings.log_level, game->settings.log_format);
  const bool logs_json = game->settings.log_format != "text";
  if (logs_json) {
    for (const Diagnostic& warning : diagnostics.sorted()) log.warning(warning.to_string());
  }

  // The world goes on when the reader of its log is gone, or a file may not grow.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    runtime::Daemon daemon(*game, std::move(source), log);
    game.reset();
    fmt::print("ready tcp={} http={}\n", daemon.game_address().to_string(),
               daemon.http_address().to_string());
    std::fflush(stdout);
    return daemon.run() ? Exit::success : Exit::failure;
  } catch (const std::exception& error) {
    if (!logs_json) throw;
    log.error(runtime::cause_of(error));
    return Exit::failure;
  }
} catch (const std::system_error& error) {
  throw std::runtime_error(runtime::cause_of(error));
}

}  // namespace passerby::cli
