#pragma once

#include <array>
#include <atomic>
#include <mutex>
#include <string>

#include "net/game_port.hpp"
#include "net/pace.hpp"
#include "net/serial_queue.hpp"
#include "runtime/inbox.hpp"
#include "runtime/services.hpp"
#include "runtime/ticker.hpp"
#include "sim/zone.hpp"

namespace passerby::runtime {

struct ZoneStatus {
  std::string name;
  sim::Census census;
  net::Clock::time_point last_tick;
  /// Since the start. All stay 0 in a zone that keeps up.
  std::int64_t ticks_given_up = 0;
  std::int64_t ticks_with_deferred_fibers = 0;
  std::int64_t commands_refused = 0;
  std::int64_t signals_dropped = 0;
};

/// Where a zone's packets go.
struct Outlet {
  net::SerialQueue& queue;
  net::GamePort& port;
};

/// Steps one zone, and carries out what it asks for.
class ZoneRunner {
 public:
  ZoneRunner(const sim::ContentRef& content, const std::string& name, memory::Pool& pool, Seed seed,
             Services services, Outlet outlet);

  void start() { ticker_.start(); }
  /// From any thread.
  void reload(sim::ContentRef content) { inbox_.add_content(std::move(content)); }

  /// Steps once more, to commit everything. The tick threads must have stopped.
  void close();

  /// From any thread. False if the next tick has all the commands that it can take.
  [[nodiscard]] bool submit(ConnectionId connection, std::string_view command);
  [[nodiscard]] ZoneStatus status() const;

 private:
  void receive(records::Envelope envelope);
  bool tick();
  void step();
  void send_packets();
  void store_commit();
  void relay_log();

  Services services_;
  Outlet outlet_;
  sim::Zone zone_;
  Inbox<sim::TickInput> inbox_;
  sim::TickOutput output_;

  /// The ticks' packets that the network thread has yet to send. When all are taken, the zone waits.
  std::array<sim::PacketBatch, 3> batches_;
  std::size_t batches_filled_ = 0;
  std::atomic<std::size_t> batches_sent_ = 0;

  /// Of the signals in the inbox.
  std::atomic<std::size_t> signal_bytes_ = 0;
  net::Pace log_pace_;
  std::size_t lines_skipped_ = 0;

  mutable std::mutex status_mutex_;
  ZoneStatus status_;
  Ticker ticker_;
};

}  // namespace passerby::runtime
