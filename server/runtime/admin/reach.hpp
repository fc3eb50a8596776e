#pragma once

#include <atomic>
#include <functional>
#include <future>
#include <map>
#include <mutex>

#include "base/refusal.hpp"
#include "runtime/admin/audit_log.hpp"
#include "runtime/gateway/gateway.hpp"
#include "runtime/reload/reloader.hpp"
#include "runtime/zones.hpp"

namespace passerby::runtime::admin {

/// The parts of a server that an operator acts on.
struct Controls {
  std::string data_folder;
  store::Store& store;
  bus::Bus& bus;
  Log& log;
  Zones& zones;
  net::EventLoop& network;
  Gateway& gateway;
  std::function<ServerStatus()> status;
  /// For the first network thread.
  std::function<void(Reloader::Listener)> reload;
};

/// What an act has to work with, and the ways in which it waits for the server's other threads.
class Reach : public Controls, Pinned {
 public:
  /// Stored orders name their ids, so those from `first_order` on must never have been used before.
  Reach(Controls controls, std::uint64_t first_order);

  /// Throws `Refusal` if it takes too long, or the server stops.
  template <class Result>
  Result await(std::future<Result> result, std::chrono::seconds patience = std::chrono::seconds(10)) const {
    const net::Clock::time_point deadline = net::Clock::now() + patience;
    while (result.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready) {
      if (is_stopping || net::Clock::now() > deadline)
        throw Refusal("timeout", "no answer came in time, and it may still be done; see `status`");
    }
    return result.get();
  }

  /// What `work` gives for each gate, on that gate's own thread. It may outlast this call.
  template <class Work>
  auto ask_every_gate(const Work& work) const {
    using Result = std::invoke_result_t<Work, Gate&>;
    std::vector<std::future<Result>> answers;
    for (Gate& gate : gateway.gates()) {
      const auto task = std::make_shared<std::packaged_task<Result(Gate&)>>(work);
      answers.push_back(task->get_future());
      gate.in_turn([task, &gate] { (*task)(gate); });
    }
    std::vector<Result> all;
    for (std::future<Result>& answer : answers) all.push_back(await(std::move(answer)));
    return all;
  }

  /// Closes the account's connections. False if it has none.
  bool dismiss(AccountId account, const std::string& code, const std::string& message) const;

  /// The lists that `look` gives for each zone, as one.
  std::vector<Json> ask_every_zone(const std::function<std::vector<Json>(const sim::Zone&)>& look) const;
  /// Gives the realm an order, and returns once it is stored. Throws `Refusal`.
  std::string order(records::Order order);

  /// Both throw `Refusal` if there is none.
  [[nodiscard]] ZoneRunner& zone(const std::string& name) const;
  [[nodiscard]] store::Identity character(const std::string& name) const;
  /// A connection for long reads, behind which no commit waits.
  [[nodiscard]] std::unique_ptr<store::Store> open_reader() const;

  AuditLog audit_log{data_folder};
  /// Held while a clearance is read, changed and written back.
  std::mutex clearance_mutex;
  std::atomic<bool> is_stopping = false;

 private:
  std::mutex orders_mutex_;
  std::uint64_t last_order_;
  /// By id.
  std::map<std::uint64_t, std::promise<records::OrderOutcome>> orders_;
};

}  // namespace passerby::runtime::admin
