#pragma once

#include <deque>
#include <functional>
#include <mutex>
#include <optional>
#include <set>

#include "base/pinned.hpp"
#include "runtime/admin/acts.hpp"
#include "store/command.hpp"

namespace passerby::runtime::admin {

/// What the store keeps of a call, as yet with no answer.
store::Command command_for(const Call& call);

/// Sees that calls with one idempotency key are carried out once. Any thread may use it.
class Keys : Pinned {
 public:
  explicit Keys(ActContext& context) : context_(context) {}

  /// What `perform` gives, or else what it gave for this key before, marked as `repeated`. Throws `Refusal`.
  Json once(const Call& call, const std::function<Json()>& perform);
  /// For an act that `changes`, and must have this done before it returns.
  void remember(const Call& call, const Json& answer);

 private:
  class Hold;

  struct Recent {
    store::Command command;
    std::chrono::steady_clock::time_point expiry;
  };

  std::optional<store::Command> recall(const Call& call, const std::string& key);
  std::optional<store::Command> recall_here(const std::string& key);

  ActContext& context_;
  std::mutex mutex_;
  /// Those of the calls that this node is working on.
  std::set<std::string> held_;
  /// The latest that `remember` was given, since those acts go on while the store fails.
  std::deque<Recent> recent_;
};

}  // namespace passerby::runtime::admin
