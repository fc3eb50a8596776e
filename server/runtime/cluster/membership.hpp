#pragma once

#include <mutex>

#include "content/game.hpp"
#include "net/event_loop.hpp"
#include "runtime/cluster/node_router.hpp"
#include "runtime/monitoring/outage.hpp"
#include "store/postgres/leases.hpp"

namespace passerby::runtime::cluster {

/// This node's standing in its cluster: its ways to PostgreSQL and NATS, and the renewal of its lease. Any
/// thread may use it.
class Membership : Pinned {
 public:
  /// Throws `std::runtime_error` if either cannot be reached.
  Membership(const content::Settings& settings, const store::postgres::Address& database, NodeId self,
             Log& log);
  ~Membership() { thread_.join(); }

  [[nodiscard]] NodeId self() const { return self_; }
  [[nodiscard]] store::postgres::Leases& leases() { return leases_; }
  [[nodiscard]] NodeRouter& bus() { return bus_; }
  [[nodiscard]] records::NodeCard card() const;

  /// For the next renewal.
  void describe(const content::Game& game);
  void note_failure(const std::string& owner);
  /// From now on it is renewed.
  void join(const std::string& name);
  /// Throws `StoreError`, as the next does.
  void announce_draining();
  void leave();

  /// Its last renewal worked.
  [[nodiscard]] bool is_in_good_standing() const;
  /// It has been renewed without a break for a whole term. Until then, others who are silent may only be
  /// finding their way back too.
  [[nodiscard]] bool may_judge_others() const;
  /// NATS has been out of its reach for a whole term.
  [[nodiscard]] bool is_stranded() const;

 private:
  void renew();
  void keep_renewing();

  NodeId self_;
  std::chrono::seconds term_;
  Outage nats_outage_;
  Outage lease_outage_;
  store::postgres::Leases leases_;
  NodeRouter bus_;
  mutable std::mutex mutex_;
  records::NodeCard card_;
  std::optional<net::Clock::time_point> steady_since_;
  net::Clock::time_point last_renewed_;
  net::Clock::time_point last_linked_ = net::Clock::now();
  net::ThreadPool thread_{"lease", 1};
  net::Timer timer_{thread_, [this] { keep_renewing(); }};
};

}  // namespace passerby::runtime::cluster
