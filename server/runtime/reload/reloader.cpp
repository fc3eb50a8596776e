#include "runtime/reload/reloader.hpp"

#include <fmt/format.h>

#include <ranges>

namespace passerby::runtime {
namespace {

constexpr std::chrono::milliseconds look_interval{300};
constexpr std::int64_t looks_before_complaint = 10;
constexpr std::size_t most_faults_logged = 100;

}  // namespace

Reloader::Reloader(GameSource source, const content::Game& running, Log& log,
                   std::function<void(const content::Game&)> apply)
    : source_(std::move(source)),
      settings_at_start_(running.settings),
      log_(log),
      apply_(std::move(apply)),
      last_seen_(source_.state),
      recent_{running.content} {
  if (settings_at_start_.watch) writers_.listen(last_seen_.folders());
}

void Reloader::start() {
  if (settings_at_start_.watch) thread_.post([this] { look(); });
}

void Reloader::request() {
  thread_.post([this] {
    if (!std::exchange(is_requested_, true)) look();
  });
}

void Reloader::look() {
  const FolderState state(source_.folder, source_.state.other_files());
  writers_.listen(state.folders());
  const bool is_steady = state == std::exchange(last_seen_, state);
  const bool is_wanted = is_requested_ || (settings_at_start_.watch && state != source_.state);
  if (is_wanted && (is_steady || is_requested_) && is_complete(state)) load(state);
  unsteady_looks_ = is_steady ? 0 : unsteady_looks_ + 1;
  if (unsteady_looks_ == looks_before_complaint) log_.info("not reloading while files keep changing");
  if (settings_at_start_.watch || is_requested_) timer_.fire_at(net::Clock::now() + look_interval);
}

bool Reloader::is_complete(const FolderState& state) {
  for (const std::string& file : state.files_changed_since(source_.state)) {
    if (!writers_.is_being_written(file)) continue;
    if (std::exchange(awaited_file_, file) != file)
      log_.info(fmt::format("not reloading until {} is closed", file));
    return false;
  }
  awaited_file_.clear();
  return true;
}

void Reloader::load(const FolderState& state) {
  std::set<std::string> other_files = state.other_files();
  try {
    Diagnostics diagnostics;
    std::optional<content::Game> game =
        content::load_game(source_.folder, source_.overrides, diagnostics, &other_files);
    if (FolderState(source_.folder, state.other_files()) != state) return;
    report(diagnostics);
    if (!game) throw std::runtime_error("the game has errors");
    adopt(*game);
  } catch (const std::exception& error) {
    log_.error(fmt::format("not reloaded, and the old game keeps running: {}", error.what()));
    ++refused_;
  }
  source_.state = state;
  source_.state.follow(other_files);
  is_requested_ = false;
}

void Reloader::adopt(content::Game& game) {
  game.content->rules = settings_at_start_.rules;
  game.content->rules.retune(game.settings.rules);
  apply_(game);
  recent_ = {game.content, recent_[0]};
  log_.info(fmt::format("reloaded: {}", game.summary()));
  if (const auto names = content::changes_needing_restart(settings_at_start_, game.settings); !names.empty())
    log_.warning(fmt::format("these settings change only with a restart: {}", fmt::join(names, ", ")));
  ++applied_;
}

void Reloader::report(const Diagnostics& diagnostics) {
  std::vector<Diagnostic> all = diagnostics.sorted();
  std::ranges::stable_sort(all, {}, &Diagnostic::severity);
  for (const Diagnostic& each : all | std::views::take(most_faults_logged)) log_.fault(each.in_full());
  if (all.size() > most_faults_logged)
    log_.warning(
        fmt::format("`passerby check` shows {} more errors and warnings", all.size() - most_faults_logged));
}

}  // namespace passerby::runtime
