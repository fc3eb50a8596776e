#pragma once

#include <array>
#include <functional>

#include "runtime/admin/act_context.hpp"
#include "runtime/admin/order_resender.hpp"

namespace passerby::runtime::admin {

struct Reply {
  /// Empty for success.
  std::string code;
  /// A failure's has a `message`, and the call's `key` if it should be repeated with that.
  Json body;
};

/// Carries acts out on threads of its own, for those who may, and sees that they are logged.
/// It is used on the first network thread, and answers there.
class Executor {
 public:
  Executor(Controls controls, std::uint64_t first_order);

  void submit(const Act& act, Call call, std::function<void(const Reply&)> answer);
  void stop();

 private:
  struct Lane {
    net::ThreadPool threads;
    std::size_t waiting = 0;
  };

  Reply perform(const Act& act, const Call& call);
  Json perform_once(const Act& act, const Call& call);
  /// From any thread.
  void take_question(const records::Question& question);
  void do_share(const records::Question& question);
  void send_share(std::uint64_t id, const std::string& code, const std::string& text);

  ActContext context_;
  OrderResender resender_{context_};
  /// By `Act::Lane`.
  std::array<Lane, 4> lanes_{{{{"admin", 1}}, {{"admin", 1}}, {{"admin", 4}}, {{"admin", 1}}}};
  /// Apart from the lanes, whose acts wait for them.
  std::optional<net::ThreadPool> share_threads_;
  std::atomic<std::size_t> shares_waiting_ = 0;
  std::optional<bus::Subscription> questions_;
};

}  // namespace passerby::runtime::admin
