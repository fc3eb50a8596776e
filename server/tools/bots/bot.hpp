#pragma once

#include <optional>
#include <vector>

#include "base/pinned.hpp"
#include "protocol/client/view.hpp"
#include "tools/bots/swarm.hpp"

namespace passerby::tools {

/// One player of a `Swarm`.
class Bot : Pinned {
 public:
  Bot(boost::asio::io_context& context, const SwarmPlan& plan, std::size_t number, SwarmTally& tally);

  [[nodiscard]] bool has_entered() const { return id_ != 0; }
  [[nodiscard]] std::uint64_t bytes_received() const { return client_.bytes_received(); }

  /// Sends one input.
  void act();

 private:
  struct Turn {
    std::int32_t dx;
    std::int32_t dy;
    std::chrono::steady_clock::time_point sent;
  };

  void knock();
  void on_message(const wire::ServerMessage& message);
  void on_error(const wire::Error& error);
  void watch_own_pace(const wire::Snapshot& snapshot);
  void time_turn(const wire::Entity& self);
  void check(const wire::View& truth);

  const SwarmPlan& plan_;
  SwarmTally& tally_;
  std::string name_;
  Random random_;
  client::Client client_;
  /// Only a checker has one.
  std::optional<client::View> view_;
  bool has_account_ = false;
  std::uint32_t id_ = 0;
  std::int64_t inputs_ = 0;
  std::int32_t dx_ = 0;
  std::int32_t dy_ = 0;
  bool hindered_ = true;
  /// Those that no snapshot has shown yet, the oldest first.
  std::vector<Turn> turns_;
};

}  // namespace passerby::tools
