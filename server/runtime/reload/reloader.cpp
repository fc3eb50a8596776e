#include "runtime/reload/reloader.hpp"

#include <fmt/format.h>

#include <ranges>

#include "runtime/recording/edition.hpp"
#include "sim/definitions/content.hpp"

namespace passerby::runtime {
namespace {

constexpr std::chrono::milliseconds look_interval{300};
/// While nothing changes, a large game is looked at less often, so that this takes little of a core.
constexpr int rest_for_each_look = 200;
constexpr std::chrono::seconds longest_rest{1};
constexpr std::int64_t looks_before_complaint = 10;
constexpr std::size_t most_faults_logged = 100;
constexpr std::size_t most_listeners = 64;

}  // namespace

Reloader::Reloader(GameSource source, const content::Game& running, Log& log, Recorder& recorder,
                   std::function<void(const content::Game&)> apply)
    : source_(std::move(source)),
      settings_at_start_(running.settings),
      running_(running),
      running_state_(source_.state),
      log_(log),
      recorder_(recorder),
      apply_(std::move(apply)),
      last_seen_(source_.state),
      recent_{running.content} {
  if (settings_at_start_.watch) writers_.listen(last_seen_.folders());
  // The recorder has read the files a second time.
  if (recorder_.is_recording() && FolderState(source_.folder, source_.state.other_files()) != source_.state)
    recorder_.give_up("the game's files changed while the server was starting");
}

void Reloader::start() {
  if (settings_at_start_.watch) thread_.post([this] { look(); });
}

void Reloader::request(Listener listener) {
  thread_.post([this, listener = std::move(listener)] {
    if (listeners_.size() == most_listeners) listeners_.pop_front();
    listeners_.push_back(listener);
    if (listeners_.size() == 1) look();
  });
}

std::future<std::string> Reloader::start_recording() {
  const auto task = std::make_shared<std::packaged_task<std::string()>>([this]() -> std::string {
    if (recorder_.is_recording()) return "";
    try {
      recording::Edition copy = copy_game(running_, source_.folder, settings_at_start_);
      if (FolderState(source_.folder, running_state_.other_files()) != running_state_)
        return "the game's files have changed since they were loaded; reload first";
      recorder_.start(std::move(copy));
      return "";
    } catch (const std::runtime_error& error) {
      return error.what();
    }
  });
  std::future<std::string> result = task->get_future();
  thread_.post([task] { (*task)(); });
  return result;
}

void Reloader::look() {
  const net::Clock::time_point start = net::Clock::now();
  const FolderState state(source_.folder, source_.state.other_files());
  writers_.listen(state.folders());
  const bool is_steady = state == std::exchange(last_seen_, state);
  const bool is_requested = !listeners_.empty();
  const bool is_wanted = is_requested || (settings_at_start_.watch && state != source_.state);
  if (is_wanted && (is_steady || is_requested) && is_complete(state)) load(state);
  unsteady_looks_ = is_steady ? 0 : unsteady_looks_ + 1;
  if (unsteady_looks_ == looks_before_complaint) log_.info("not reloading while files keep changing");
  const net::Clock::time_point now = net::Clock::now();
  const net::Clock::duration rest =
      is_wanted
          ? look_interval
          : std::clamp<net::Clock::duration>(rest_for_each_look * (now - start), look_interval, longest_rest);
  if (settings_at_start_.watch || !listeners_.empty()) timer_.fire_at(now + rest);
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
  Result result;
  try {
    Diagnostics diagnostics;
    std::optional<content::Game> game =
        content::load_game(source_.folder, source_.overrides, diagnostics, &other_files);
    recording::Edition copy = game && recorder_.is_recording()
                                  ? copy_game(*game, source_.folder, settings_at_start_)
                                  : recording::Edition();
    if (FolderState(source_.folder, state.other_files()) != state) return;
    result.faults = report(diagnostics);
    if (!game) throw std::runtime_error("the game has errors");
    result.message = adopt(*game, std::move(copy));
    result.is_applied = true;
  } catch (const std::exception& error) {
    result.message = fmt::format("not reloaded, and the old game keeps running: {}", error.what());
    log_.error(result.message);
    ++refused_;
  }
  source_.state = state;
  source_.state.follow(other_files);
  if (result.is_applied) running_state_ = source_.state;
  for (const Listener& listener : std::exchange(listeners_, {})) listener(result);
}

std::string Reloader::adopt(content::Game& game, recording::Edition copy) {
  game.succeed(settings_at_start_.rules, ++last_edition_);
  copy.set_number(last_edition_);
  recorder_.add_edition(std::move(copy));
  apply_(game);
  running_ = game;
  recent_ = {game.content, recent_[0]};
  std::string message = "reloaded: " + game.summary();
  log_.info(message);
  const auto warn_of = [&](std::string_view what, const auto& names) {
    if (names.empty()) return;
    const std::string warning = fmt::format("{}: {}", what, fmt::join(names, ", "));
    log_.warning(warning);
    message += "; " + warning;
  };
  warn_of("these settings change only with a restart",
          content::changes_needing_restart(settings_at_start_, game.settings));
  warn_of("the game no longer defines these, which characters keep",
          sim::dropped_definitions(*recent_[1], *game.content));
  ++applied_;
  return message;
}

std::vector<std::string> Reloader::report(const Diagnostics& diagnostics) {
  std::vector<Diagnostic> all = diagnostics.sorted();
  std::ranges::stable_sort(all, {}, &Diagnostic::severity);
  std::vector<std::string> texts;
  for (const Diagnostic& each : all | std::views::take(most_faults_logged))
    log_.fault(texts.emplace_back(each.in_full()));
  if (all.size() > most_faults_logged)
    log_.warning(
        fmt::format("`passerby check` shows {} more errors and warnings", all.size() - most_faults_logged));
  return texts;
}

}  // namespace passerby::runtime
