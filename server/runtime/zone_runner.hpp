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
#include "runtime/services.hpp"
#include "runtime/ticker.hpp"
#include "sim/zone.hpp"

namespace passerby::runtime {

/// Steps one zone, and carries out what it asks for.
class ZoneRunner {
 public:
  ZoneRunner(const sim::ContentRef& content, const std::string& name, memory::Pool& pool, Seed seed,
             Services services, Outlet& outlet);

  void start() { ticker_.start(); }
  /// From any thread.
  void reload(sim::ContentRef content) { inbox_.add_content(std::move(content)); }

  /// Steps once more, to commit everything. The tick threads must have stopped.
  void close();

  /// From any thread. False if the next tick has all the commands that it can take.
  [[nodiscard]] bool submit(ConnectionId connection, std::string_view command);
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
  ZoneRunner(const sim::ContentRef& content, const std::string& name, memory::Pool& pool, Seed seed,
             Services services, Outlet& outlet, const records::Recovery& stored);

  void add_look(std::function<void(const sim::Zone&)> look);
  void allow_looks();
  void receive(records::Envelope envelope);
  bool tick();
  void step();
  void send_packets();
  void store_commit();
  void relay_log();

  Services services_;
  Outlet& outlet_;
  sim::Zone zone_;
  Recorder::Track track_;
  TickRate rate_;
  TickTimer timer_;
  Profiler profiler_;
  Inbox<sim::TickInput> inbox_;
  sim::TickOutput output_;

  /// They take turns. The zone waits for one that the network threads have yet to send.
  std::array<Shipment, 3> shipments_;
  std::size_t next_shipment_ = 0;

  /// Of the signals in the inbox.
  std::atomic<std::size_t> signal_bytes_ = 0;
  net::Pace log_pace_;
  std::size_t lines_skipped_ = 0;

  mutable std::mutex status_mutex_;
  ZoneStatus status_;
  std::vector<std::function<void(const sim::Zone&)>> looks_;
  Ticker ticker_;
};

}  // namespace passerby::runtime
