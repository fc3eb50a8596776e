#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <filesystem>
#include "base/diagnostic.hpp"
#include "cli/world.hpp"
#include "content/settings.hpp"
#include "tools/bots/swarm.hpp"
#include "tools/replay/replay.hpp"

/// The subcommands. Each has a file of its own; `main.cpp` reads their options.
namespace passerby::cli {

enum class Exit : std::uint8_t { success = 0, failure = 1, wrong_call = 2 };

struct RunOptions {
  std::string file;
  std::optional<std::uint64_t> seed;
  std::optional<std::int64_t> ticks;
  /// Whose statements to show; with "" everyone's.
  std::optional<std::string> trace;
  bool json = false;
};

struct TestOptions {
  std::uint64_t seed = 1;
  /// A part of the names of those to run.
  std::string only;
  std::optional<std::string> trace;
};

struct MapOptions {
  std::string file;
  bool json = false;
  std::optional<std::string> routes;
};

struct FormatOptions {
  std::vector<std::string> paths{"."};
  bool only_checks = false;
};

struct CtlOptions {
  /// The command, and then its arguments.
  std::vector<std::string> words;
  /// Both empty for those in the data folder.
  std::string url;
  std::string token;
  /// Nothing for a new one.
  std::optional<std::string> key;
  std::optional<std::int64_t> timeout_s;
  /// With a limit, only that one page of a listing is shown.
  std::string after;
  std::optional<std::uint32_t> limit;
  bool json = false;
};

struct BotsOptions {
  tools::SwarmPlan plan;
  std::int64_t seconds = 10;
  bool json = false;
};

Exit serve(const std::string& folder, const content::Overrides& overrides);
Exit check(const std::string& folder, const content::Overrides& overrides);
Exit run(const RunOptions& options, const content::Overrides& overrides);
Exit test(const std::string& folder, const TestOptions& options, const content::Overrides& overrides);
Exit show_map(const MapOptions& options, const content::Overrides& overrides);
Exit create_game(const std::string& folder, bool only_editor_files);
Exit format(const FormatOptions& options);
Exit translate(const std::string& folder, const std::vector<std::string>& new_languages,
               const content::Overrides& overrides);
Exit serve_editor();
Exit serve_debugger(const WorldOptions& world);
Exit disasm(const std::string& file, const content::Overrides& overrides);
Exit bots(const BotsOptions& options);
Exit ctl(CtlOptions options, const WorldOptions& world);
/// Its commands, for `--help`.
std::string ctl_commands();
Exit restore(const std::string& file, const WorldOptions& options);
Exit migrate(const WorldOptions& options);
Exit replay(const tools::ReplayPlan& plan);
Exit audit_ledger(const WorldOptions& options);
Exit character_history(const std::string& name, const WorldOptions& options);
Exit item_history(const std::string& item, const WorldOptions& options);

/// Whole or not at all, so that neither a full disk nor a running server meets half a file. Throws
/// `SourceError`.
void replace_file(const std::filesystem::path& path, const std::string& bytes);
/// Writes them to stderr.
void report(const Diagnostics& diagnostics, Severity least = Severity::warning);

}  // namespace passerby::cli
