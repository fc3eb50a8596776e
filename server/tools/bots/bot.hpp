#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "base/pinned.hpp"
#include "protocol/client/view.hpp"
#include "tools/bots/swarm.hpp"

namespace passerby::tools {

/// One player of a `Swarm`.
class Bot : Pinned {
 public:
  /// Those that have entered, by the id of their object.
  using Directory = std::unordered_map<std::uint32_t, const Bot*>;

  Bot(boost::asio::io_context& context, const SwarmPlan& plan, std::size_t number, SwarmTally& tally,
      Directory& directory);
  ~Bot() { directory_.erase(id_); }

  [[nodiscard]] bool has_entered() const { return id_ != 0; }
  [[nodiscard]] std::uint64_t bytes_received() const { return client_.bytes_received(); }

  /// Sends one input.
  void act();

 private:
  struct Turn {
    std::int32_t dx;
    std::int32_t dy;
    std::chrono::steady_clock::time_point sent;

    /// A turn is known by its direction.
    [[nodiscard]] bool shows_in(const wire::Entity& walker) const;
  };

  void knock();
  void on_message(const wire::ServerMessage& message);
  bool skim_json(std::string_view line);
  void on_error(const wire::Error& error);
  void watch_own_pace(const wire::Snapshot& snapshot);
  void time_turn(const wire::Entity& self);
  void time_others_turn(const wire::Entity& other);
  void check(const wire::View& truth);

  const SwarmPlan& plan_;
  SwarmTally& tally_;
  Directory& directory_;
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
  Turn last_turn_{};
  /// For a checker: when each of the others had sent the last turn that was timed.
  std::unordered_map<std::uint32_t, std::chrono::steady_clock::time_point> timed_;
};

}  // namespace passerby::tools
