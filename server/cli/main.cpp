// CLI11 is slow to compile, so only this file includes it.
#include <CLI/CLI.hpp>
#include <span>

#include "cli/commands.hpp"
#include "runtime/fatal_errors.hpp"

namespace passerby::cli {
namespace {

/// A complaint quotes the word after a mistyped flag, and a URL may have a password in it.
std::string without_urls(std::string text) {
  const std::size_t mark = text.find("://");
  const std::size_t end = text.find('\n', mark);
  // A URL that is only described, as in "begins with nats:// or tls://", has nothing after its mark.
  if (mark != std::string::npos && std::isspace(static_cast<unsigned char>(text[mark + 3])) == 0)
    text.replace(mark + 3, end - mark - 3, "...");
  return text;
}

/// Every user of the machine can read a process's arguments, for as long as it runs.
void hide_passwords(std::span<char*> arguments) {
  std::string_view before;
  for (char* const argument : arguments) {
    const std::string_view word = argument;
    const auto has = [&](std::string_view part) { return word.find(part) != std::string_view::npos; };
    const bool is_secret = (has("://") && (has("@") || has("password="))) || word.starts_with("--token=") ||
                           word.starts_with("--ticket-secret=") || before == "--token" ||
                           before == "--ticket-secret";
    if (is_secret) std::fill_n(argument, word.size(), 'x');
    before = word;
  }
}

class CommandLine {
 public:
  CommandLine() {
    app_.set_version_flag("--version", "passerby " PASSERBY_VERSION);
    app_.require_subcommand(1);
    app_.failure_message([](const CLI::App* app, const CLI::Error& error) {
      return without_urls(CLI::FailureMessage::simple(app, error));
    });
    add_serve();
    add_game_folder(*add("check", "Reports every error and warning in a game.",
                         [this] { return check(folder_, overrides_); }));
    add_run();
    add_test();
    add_map();
    add_new();
    add_format();
    add_translate();
    add("lsp", "Serves an editor on standard input and output.", serve_editor)
        ->add_flag("--stdio")
        ->description("Changes nothing; some editors pass it");
    add("dap", "Serves an editor's debugger on standard input and output.",
        [this] { return serve_debugger(world()); });
    add("disasm", "Shows a script's bytecode.", [this] { return disasm(run_.file, overrides_); })
        ->add_option("FILE", run_.file, "The script")
        ->required();
    add_bots();
    add_ledger();
    add_ctl();
    add_restore();
    add_migrate();
    add_replay();
  }

  Exit execute(int count, char** arguments) {
    // CLI11 would not leave what follows with `ctl`.
    if (count > 1 && arguments[1] == std::string_view("ctl")) {
      char** const end = arguments + count;
      char** const mark = std::find(arguments, end, std::string_view("--"));
      words_after_mark_.assign(std::min(mark + 1, end), end);
      count = static_cast<int>(mark - arguments);
    }
    try {
      app_.parse(count, arguments);
    } catch (const CLI::ParseError& error) {
      return app_.exit(error) == 0 ? Exit::success : Exit::wrong_call;
    }
    hide_passwords({arguments, static_cast<std::size_t>(count)});
    return chosen_();
  }

 private:
  CLI::App* add(const char* name, const char* description, std::function<Exit()> action) {
    return add_below(app_, name, description, std::move(action));
  }

  CLI::App* add_below(CLI::App& parent, const char* name, const char* description,
                      std::function<Exit()> action) {
    return parent.add_subcommand(name, description)->callback([this, action = std::move(action)] {
      chosen_ = action;
    });
  }

  void add_game_folder(CLI::App& command) {
    command.add_option("GAME", folder_, "The game's folder")->capture_default_str();
  }

  /// A flag that overrules the setting of the same name.
  void add_setting(CLI::App& command, const std::string& flag, const char* value_name,
                   const char* description) {
    std::string name = flag.substr(2);
    std::ranges::replace(name, '-', '_');
    const auto take = [this, flag, name](const std::string& value) {
      const std::vector<content::Setting> table = content::all_settings();
      const content::Setting& setting = *std::ranges::find(table, name, &content::Setting::name);
      if (content::Settings trial; !setting.apply(trial, value))
        throw CLI::ValidationError(flag, "must be " + setting.allowed);
      overrides_.flags[name] = value;
    };
    command.add_option_function<std::string>(flag, take, description)->type_name(value_name)->take_last();
  }

  void add_whereabouts(CLI::App& command) {
    add_setting(command, "--data", "DIR", "The data folder (./data)");
    add_setting(command, "--database", "URL", "PostgreSQL, in place of the data folder's SQLite file");
  }

  /// For a command that has no GAME.
  void add_game_option(CLI::App& command) {
    command.add_option("--game", game_, "The game whose settings say where the world is")->type_name("DIR");
  }

  void add_world(CLI::App& command) {
    add_whereabouts(command);
    add_game_option(command);
  }

  [[nodiscard]] WorldOptions world() const { return {game_, overrides_}; }

  void add_serve() {
    CLI::App& command = *add("serve", "Runs the world.", [this] { return serve(folder_, overrides_); });
    add_game_folder(command);
    add_whereabouts(command);
    add_setting(command, "--nats", "URL", "With --database: runs as a node of a cluster");
    add_setting(command, "--node-name", "NAME", "In a cluster (the host's name and the game port)");
    add_setting(command, "--bind", "ADDR", "The address to listen on (127.0.0.1)");
    add_setting(command, "--port", "N", "For game clients (7777); 0 picks a free one");
    add_setting(command, "--http-port", "N",
                "For browsers, WebSocket and /healthz (8080); 0 picks a free one");
    add_setting(command, "--admin-port", "N", "For `ctl` and the operator's page, on loopback (a free one)");
    add_setting(command, "--record", "DIR", "Records the run there, for `replay`");
    add_setting(command, "--log-format", "text|json", "Of what goes to stderr (text)");
    command.add_flag_callback(
        "--private-network", [this] { overrides_.flags["private_network"] = "true"; },
        "Your word that no stranger can listen, so that other addresses than loopback need no TLS");
    command.add_flag_callback(
        "--dev", [this] { overrides_.flags["dev"] = "true"; }, "Shows the game's faults to players");
  }

  void add_new() {
    CLI::App& command = *add("new", "Makes a small game to start from.",
                             [this] { return create_game(folder_, only_editor_files_); });
    command.add_option("DIR", folder_, "A folder that is empty, or does not exist yet")->required();
    command.add_flag("--editor-files", only_editor_files_,
                     "Only adds or renews what editors need, in a game that exists");
  }

  void add_format() {
    CLI::App& command = *add("fmt", "Lays scripts out in the usual way, and lists those that it changes.",
                             [this] { return format(format_); });
    command.add_option("PATH", format_.paths, "Scripts, games or other folders (.); `-` is standard input");
    command.add_flag("--check", format_.only_checks, "Changes nothing, and fails if anything would change");
  }

  void add_translate() {
    CLI::App& command =
        *add("translate", "Brings the files for translators, in config/languages/, up to date with the game.",
             [this] { return translate(folder_, new_languages_, overrides_); });
    add_game_folder(command);
    command.add_option("--add", new_languages_, "Begins a language, such as es or pt-BR")
        ->allow_extra_args(false);
  }

  static void add_trace(CLI::App& command, std::optional<std::string>& name) {
    command.add_flag_callback(
        "--trace", [&name] { name = name.value_or(""); },
        "Shows each statement that is run, and what it changes");
    command.add_option("--trace-only", name, "The same for the objects of this name")->type_name("NAME");
  }

  void add_run() {
    CLI::App& command = *add("run", "Runs one script as one NPC, in an empty zone on a virtual clock.",
                             [this] { return run(run_, overrides_); });
    command.add_option("FILE", run_.file, "The script")->required();
    command.add_option("--seed", run_.seed, "Makes the random numbers repeatable");
    command.add_option("--ticks", run_.ticks, "Stops after so many ticks")
        ->check(CLI::Range(std::int64_t{0}, INT64_MAX));
    add_trace(command, run_.trace);
    command.add_flag("--json", run_.json, "Adds a last line with the result");
  }

  void add_test() {
    CLI::App& command = *add("test", "Runs a game's own tests, with fake players on a virtual clock.",
                             [this] { return test(folder_, test_, overrides_); });
    add_game_folder(command);
    command.add_option("--seed", test_.seed, "For the random numbers")->capture_default_str();
    add_trace(command, test_.trace);
    command.add_option("--only", test_.only, "Runs the tests whose file or name has this in it");
  }

  void add_map() {
    CLI::App& command =
        *add("map", "Shows what the server reads in a map.", [this] { return show_map(map_, overrides_); });
    command.add_option("FILE", map_.file, "The map")->required();
    CLI::Option* json = command.add_flag("--json", map_.json, "Prints the counts as one object");
    command
        .add_option("--routes", map_.routes,
                    "Prints the length of the path for each of its lines, `x0 y0 x1 y1`")
        ->type_name("FILE")
        ->excludes(json);
  }

  void add_ledger() {
    CLI::App& ledger = *app_.add_subcommand("ledger", "Reads the ledger of items, also while a server runs.");
    ledger.require_subcommand(1)->fallthrough();
    add_world(ledger);
    add_below(ledger, "audit", "Checks all stored holdings against the ledger.",
              [this] { return audit_ledger(world()); });
    add_below(ledger, "character", "Shows what a character and their bank gained and lost.",
              [this] { return character_history(subject_, world()); })
        ->add_option("NAME", subject_, "The character")
        ->required();
    add_below(ledger, "item", "Shows where an item has been.",
              [this] { return item_history(subject_, world()); })
        ->add_option("ITEM", subject_, "An item's key, or the id of a single one")
        ->required();
  }

  void add_ctl() {
    CLI::App& command = *add("ctl", "Operates a running server: ctl COMMAND [ARGUMENT...]",
                             [this] { return ctl(ctl_, world()); });
    // They are no option, since CLI11 would take `[a,b]` for a list.
    command.allow_extras()->parse_complete_callback([this, &command] {
      ctl_.words = command.remaining();
      for (const std::string& word : ctl_.words) {
        if (word.starts_with("--")) throw CLI::ExtrasError({word});
      }
      ctl_.words.insert(ctl_.words.end(), words_after_mark_.begin(), words_after_mark_.end());
      if (ctl_.words.empty()) throw CLI::RequiredError("COMMAND");
    });
    add_setting(command, "--data", "DIR", "The server's data folder (./data, or else the service's)");
    add_game_option(command);
    command.add_option("--url", ctl_.url, "Its admin port, in place of the data folder (PASSERBY_ADMIN_URL)");
    command.add_option("--token", ctl_.token, "In place of the one in the data folder")
        ->envname("PASSERBY_ADMIN_TOKEN");
    command
        .add_option("--key", ctl_.key,
                    "A command with a key that was used before is not done again (a new one)")
        ->type_name("KEY");
    command.add_option("--timeout", ctl_.timeout_s, "For an answer (60, or 1800 for a slow command)")
        ->type_name("SECONDS")
        ->check(CLI::Range(1, 86'400));
    command.add_option("--limit", ctl_.limit, "Shows one page of a listing, with so many rows")
        ->type_name("N");
    command.add_option("--after", ctl_.after, "Begins a listing at the `next` of an earlier page")
        ->type_name("NEXT");
    command.add_flag("--json", ctl_.json, "Prints the answer as the API gives it");
    command.footer(ctl_commands);
  }

  void add_restore() {
    CLI::App& command = *add("restore", "Makes a backup the world of a server that is stopped.",
                             [this] { return restore(subject_, world()); });
    command.add_option("FILE", subject_, "The backup")->required();
    add_world(command);
  }

  void add_migrate() {
    add_world(*add("migrate", "Moves the world of a stopped server into a new PostgreSQL database.",
                   [this] { return migrate(world()); }));
  }

  void add_replay() {
    CLI::App& command = *add("replay", "Replays a recording, and fails if any state or output differs.",
                             [this] { return replay(replay_); });
    command.add_option("DIR", replay_.path, "The folder, for its newest recording, or one of its files")
        ->required();
    command.add_option("--zone", replay_.zone, "Only this one");
    command.add_option("--until", replay_.until, "Stops each zone after this tick")->type_name("TICK");
    command.add_option("--show", replay_.show, "Shows the objects of this name where it stops")
        ->type_name("NAME")
        ->allow_extra_args(false);
    command.add_option("--trace", replay_.trace, "Shows each statement that the objects of this name run")
        ->type_name("NAME");
    command
        .add_option("--profile", replay_.profile,
                    "Writes what scripts weigh as folded stacks, for a flame graph")
        ->type_name("FILE")
        ->excludes("--trace");
    command.add_flag("--log", replay_.log, "Shows what scripts print, and their faults");
    command.add_option("--from", replay_.from, "Seeks this tick, and begins the trace and the log there")
        ->type_name("TICK");
  }

  void add_bots() {
    CLI::App& command = *add("bots", "Loads a server with walking players, some of whom check what they see.",
                             [this] { return bots(bots_); });
    tools::SwarmPlan& plan = bots_.plan;
    command.add_option("--host", plan.server.host, "The server")->capture_default_str();
    command.add_option("--port", plan.server.port, "Its game port")->capture_default_str();
    command.add_flag("--tls", plan.server.tls, "Speaks TLS");
    command
        .add_option("--trust", plan.server.trusted_file, "Certificates to trust, in place of the system's")
        ->type_name("FILE")
        ->check(CLI::ExistingFile);
    command.add_option("--count", plan.bots, "How many")
        ->capture_default_str()
        ->check(CLI::Range(1, 100'000));
    command.add_option("--seconds", bots_.seconds, "How long they play")
        ->capture_default_str()
        ->check(CLI::Range(1, 86'400));
    command.add_option("--rate", plan.inputs_per_second, "Inputs a second from each")
        ->capture_default_str()
        ->check(CLI::Range(1, 1000));
    command.add_option("--prefix", plan.prefix, "Their names are this and a number")->capture_default_str();
    command.add_option("--password", plan.password, "For bots without tickets")->capture_default_str();
    command.add_option("--ticket-secret", plan.ticket_secret, "The server's, to log in by ticket")
        ->envname("PASSERBY_TICKET_SECRET");
    command.add_option("--ticket-issuer", plan.ticket_issuer, "If the server asks for one")
        ->envname("PASSERBY_TICKET_ISSUER");
    command.add_option("--ticket-audience", plan.ticket_audience, "Likewise")
        ->envname("PASSERBY_TICKET_AUDIENCE");
    command.add_flag("--json", bots_.json, "Prints the figures as one object");
  }

  CLI::App app_{"An authoritative server for 2D online worlds.", "passerby"};
  std::function<Exit()> chosen_;
  content::Overrides overrides_ = content::Overrides::from_environment();
  std::string folder_ = ".";
  std::vector<std::string> new_languages_;
  std::optional<std::string> game_;
  std::string subject_;
  std::vector<std::string> words_after_mark_;
  bool only_editor_files_ = false;
  FormatOptions format_;
  RunOptions run_;
  TestOptions test_;
  MapOptions map_;
  BotsOptions bots_;
  CtlOptions ctl_;
  tools::ReplayPlan replay_;
};

}  // namespace
}  // namespace passerby::cli

int main(int count, char** arguments) {
  using passerby::cli::Exit;
  passerby::runtime::handle_fatal_errors();
  try {
    const Exit status = passerby::cli::CommandLine().execute(count, arguments);
    // An export to a full disk must not pass for a whole one.
    if (std::fflush(stdout) != 0)
      throw std::system_error(errno, std::generic_category(), "cannot write the output");
    return static_cast<int>(status);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    return static_cast<int>(Exit::failure);
  }
}
