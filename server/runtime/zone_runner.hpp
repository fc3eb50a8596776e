#pragma once

#include <array>
#include <atomic>
#include <future>
#include <mutex>
#include <string>
#include <vector>

#include "net/pace.hpp"
#include "runtime/gateway/outlet.hpp"
#include "runtime/inbox.hpp"
#include "runtime/inspection/profiler.hpp"
#include "runtime/monitoring/status.hpp"
#include "runtime/recording/track.hpp"
#include "runtime/services.hpp"
#include "runtime/ticker.hpp"
#include "sim/zone.hpp"

namespace passerby::runtime {

/// Steps one zone, and carries out what it asks for.
class ZoneRunner : public Intake {
 public:
  ZoneRunner(const sim::ContentRef& content, const std::string& name, const records::Recovery& stored,
             std::shared_ptr<memory::Pool> pool, Seed seed, Services services,
             std::unique_ptr<Outlet> outlet);

  void start() { ticker_.start(); }
  /// Stops it for good, with a last step that commits everything. `leaving_node` is as in `TickInput`.
  void close(std::optional<NodeId> leaving_node);
  /// The same with no such step, for a zone that belongs to another by now.
  void abandon() { stop(); }

  // The three steps of a move to another node.
  /// It ticks no more, and the gates are told to keep its commands.
  void pause();
  /// In place of `close`.
  void step_for_a_move(NodeId leaving_node);
  /// Once the store has done all that it was given. Without one, the zone must yet be closed.
  [[nodiscard]] std::optional<records::Handover> handover();

  // From any thread.
  void reload(sim::ContentRef content) {
    inbox_->add_content(std::move(content));
    ticker_.wake();
  }
  void receive(records::Envelope envelope);
  [[nodiscard]] bool submit(const Submission& command) override;
  [[nodiscard]] ZoneStatus status() const;

  /// From any thread: has `look` called with the zone, between two ticks. Throws `Refusal` if too many wait.
  template <class Look>
  [[nodiscard]] auto look(Look look) {
    using Task = std::packaged_task<std::invoke_result_t<Look, const sim::Zone&>(const sim::Zone&)>;
    const auto task = std::make_shared<Task>(std::move(look));
    auto result = task->get_future();
    add_look([task](const sim::Zone& zone) { (*task)(zone); });
    return result;
  }

  [[nodiscard]] std::future<Profile> profile() {
    return look([this](const sim::Zone&) { return profiler_.report(); });
  }

 private:
  void stop();
  void add_look(std::function<void(const sim::Zone&)> look);
  void allow_looks();
  bool tick(Ticks slept);
  const sim::TickInput& step(Ticks slept);
  void store_commit();
  void pass_on_queries();
  void relay_log();

  Services services_;
  std::unique_ptr<Outlet> outlet_;
  std::shared_ptr<memory::Pool> pool_;
  sim::Zone zone_;
  Track track_;
  TickRate rate_;
  TickTimer timer_;
  Profiler profiler_;
  std::shared_ptr<Inbox<sim::TickInput>> inbox_ = std::make_shared<Inbox<sim::TickInput>>();
  sim::TickOutput output_;
  /// The number of the one that was cut for a move.
  std::uint64_t last_commit_ = 0;

  /// Of the signals in the inbox.
  std::atomic<std::size_t> signal_bytes_ = 0;
  net::Pace log_pace_;
  std::size_t lines_skipped_ = 0;

  mutable std::mutex status_mutex_;
  ZoneStatus status_;
  std::vector<std::function<void(const sim::Zone&)>> looks_;
  /// From then on, whoever holds the mutex has the zone, and a look waits for no tick.
  bool is_stopped_ = false;
  std::mutex stopped_zone_;
  Ticker ticker_;
};

}  // namespace passerby::runtime
