#pragma once

#include <memory>
#include <vector>

#include "support/market.hpp"
#include "support/remote_player.hpp"

namespace passerby::test {

/// The market, with room for a crowd, rats to kill, and leave to fight each other.
void write_fairground(const GameFolder& folder);

/// Players on real sockets, who trade, fight, mail, cross portals and enter instances at random.
class Crowd {
 public:
  /// Makes their characters, before any server has the database.
  Crowd(const std::string& database, std::size_t size);

  /// Returns when all are in the world.
  void enter(std::uint16_t port);
  /// Each reads what has come, and sends one command.
  void take_turns();
  /// One of them disconnects, and logs in again.
  void replace_one();
  /// Reads until the server has closed every connection.
  void see_out();

  [[nodiscard]] const std::vector<Trader>& traders() const { return traders_; }
  [[nodiscard]] std::vector<std::unique_ptr<RemotePlayer>>& players() { return players_; }

  std::size_t deaths = 0;
  std::size_t arrivals = 0;
  std::size_t errors_of_overload = 0;

 private:
  void connect(std::size_t index);
  void take_turn(Trader& trader, RemotePlayer& player);

  std::uint16_t port_ = 0;
  Random random_{Seed{1}};
  std::vector<Trader> traders_;
  std::vector<std::unique_ptr<RemotePlayer>> players_;
};

}  // namespace passerby::test
