#pragma once

#include "runtime/admin/act_context.hpp"

namespace passerby::runtime::admin {

/// Each second, sends the realm the stored orders that it has not read: the bus may have dropped one, or the
/// node that took it may have died.
class OrderResender : Pinned {
 public:
  explicit OrderResender(ActContext& context);

  void stop() { thread_.join(); }

 private:
  void make_a_round();

  ActContext& context_;
  /// On the network's loop, which runs only once the server is whole.
  net::Timer timer_{context_.network, [this] { thread_.post([this] { make_a_round(); }); }};
  net::ThreadPool thread_{"admin", 1};
};

}  // namespace passerby::runtime::admin
