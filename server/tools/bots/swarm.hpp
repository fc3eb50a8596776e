#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>

#include "base/random.hpp"
#include "protocol/client/client.hpp"
#include "tools/bots/delays.hpp"

namespace passerby::tools {

struct SwarmPlan {
  client::Endpoint server;
  std::size_t bots = 10;
  /// Their names are this and a number.
  std::string prefix = "bot";
  /// With the server's secret they come by ticket, which takes no hashing. Without, by password.
  std::string ticket_secret;
  std::string ticket_issuer;
  std::string ticket_audience;
  std::string password = "passerby-bot";
  std::int64_t inputs_per_second = 5;
  /// So many keep their whole view, and check it against the server's every other second.
  std::size_t checkers = 20;
  Seed seed{1};
  wire::Form form = wire::Form::binary;

  [[nodiscard]] std::string name_of(std::size_t bot) const { return prefix + std::to_string(bot); }
  [[nodiscard]] static std::string ticket_subject(const std::string& name) { return "bot:" + name; }
};

/// Counts since the last `Swarm::play` began.
struct SwarmTally {
  std::uint64_t inputs = 0;
  std::uint64_t bytes_received = 0;
  std::uint64_t snapshots = 0;
  std::uint64_t welcomes = 0;
  std::uint64_t errors = 0;
  std::uint64_t disconnects = 0;
  std::uint64_t views_checked = 0;
  std::uint64_t views_wrong = 0;
  /// In the views that were checked.
  std::uint64_t objects_seen = 0;
  std::uint64_t objects_moving = 0;
  /// From sending a turn until a snapshot shows it.
  Delays delays;
  /// The same until a snapshot shows it to one of the other bots that check their views.
  Delays others_delays;
  std::string last_problem;

  [[nodiscard]] bool is_clean() const { return errors == 0 && disconnects == 0 && views_wrong == 0; }
};

/// Many clients on one thread. Each walks without pause, and turns about once a second.
class Swarm {
 public:
  explicit Swarm(SwarmPlan plan);
  ~Swarm();

  /// Returns when all have entered. Throws `std::runtime_error` if one cannot.
  void join();
  /// Has the last ones leave, or more join.
  void resize(std::size_t bots);

  SwarmTally play(std::chrono::milliseconds duration);

 private:
  class Flock;
  std::unique_ptr<Flock> flock_;
};

}  // namespace passerby::tools
