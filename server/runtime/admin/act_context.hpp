#pragma once

#include <atomic>
#include <functional>
#include <future>
#include <map>
#include <mutex>

#include "base/refusal.hpp"
#include "runtime/admin/acts.hpp"
#include "runtime/admin/audit_log.hpp"
#include "runtime/admin/keys.hpp"
#include "runtime/cluster/cluster_host.hpp"
#include "runtime/gateway/gateway.hpp"
#include "runtime/reload/reloader.hpp"
#include "runtime/zones.hpp"
#include "store/world_location.hpp"

namespace passerby::runtime::admin {

/// The parts of a server that an operator acts on.
struct Controls {
  store::WorldLocation world;
  store::Store& store;
  bus::Bus& bus;
  Log& log;
  Zones& zones;
  net::EventLoop& network;
  Gateway& gateway;
  debugging::Attachment& attachment;
  Recorder& recorder;
  Reloader& reloader;
  /// Null on one machine.
  cluster::ClusterHost* cluster;
  std::function<ServerStatus()> status;
  /// For the first network thread.
  std::function<void(Reloader::Listener)> reload;
  /// Ends the server as SIGTERM does, once there has been time for an answer.
  std::function<void()> stop_soon;
};

/// One node's answer.
struct Share {
  std::string node;
  /// Empty for success. A failure's body is its message.
  std::string code;
  Json body;

  /// The body. Throws `Refusal` for a failure.
  [[nodiscard]] const Json& get() const;
};

/// What an act has to work with, and the ways in which it waits for the server's other threads.
class ActContext : public Controls, Pinned {
 public:
  static constexpr std::chrono::seconds usual_patience{10};

  /// Stored orders name their ids, so those from `first_order` on must never have been used before.
  ActContext(Controls controls, std::uint64_t first_order);

  /// Both throw `Refusal` if it takes too long, or the server stops.
  template <class Result>
  Result await(std::future<Result> result, net::Clock::duration patience = usual_patience) const {
    const net::Clock::time_point deadline = net::Clock::now() + patience;
    while (result.wait_for(moment) != std::future_status::ready) require_time_left(deadline);
    return result.get();
  }
  void pause(net::Clock::time_point deadline) const;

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

  /// One that nothing else has had or will have.
  std::uint64_t new_id();
  /// Closes the account's connections. False if it has none.
  bool dismiss(AccountId account, const std::string& code, const Phrase& message) const;

  /// The lists that `look` gives for each zone, as one.
  std::vector<Json> ask_every_zone(const std::function<std::vector<Json>(const sim::Zone&)>& look) const;
  /// The act's `share` on every node, this one first.
  std::vector<Share> gather(const Call& call, std::chrono::seconds patience = std::chrono::seconds(12));
  /// The elements of that list in each share, as one. Throws `Refusal` if any node fails.
  std::vector<Json> gather_list(const Call& call, const char* key);
  /// Each share's message, behind its node's name. Throws `Refusal` with the same if any node fails.
  Json gather_messages(const Call& call, std::chrono::seconds patience);
  Share ask(NodeId node, const Call& call);
  /// Has the order carried out once for the call's key, and returns when that is stored. The answer is the
  /// outcome's message, unless one is given. Throws `Refusal`.
  Json order(const Call& call, records::Order order, const std::string& message = "");

  /// Both throw `Refusal` if there is none.
  [[nodiscard]] std::shared_ptr<ZoneRunner> zone(const std::string& name) const;
  [[nodiscard]] store::Identity character(const std::string& name) const;
  /// A connection for long reads, behind which no commit waits.
  [[nodiscard]] std::unique_ptr<store::Store> open_reader() const;

  AuditLog audit_log{world.data_folder};
  Keys keys{*this};

  std::atomic<bool> is_stopping = false;

 private:
  static constexpr std::chrono::milliseconds moment{50};

  struct Pending {
    std::uint64_t id;
    std::future<records::OrderOutcome> outcome;
  };

  void require_time_left(net::Clock::time_point deadline) const;
  Pending expect_outcome();
  Pending send_question(NodeId node, const Call& call);
  [[nodiscard]] Share await_share(const std::string& node, Pending pending,
                                  net::Clock::time_point deadline) const;

  std::mutex orders_mutex_;
  std::uint64_t last_order_;
  /// By id.
  std::map<std::uint64_t, std::promise<records::OrderOutcome>> orders_;
  bus::Subscription subscription_;
};

}  // namespace passerby::runtime::admin
