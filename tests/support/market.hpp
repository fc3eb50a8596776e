#pragma once

#include <map>
#include <string>
#include <vector>

#include "base/random.hpp"
#include "store/store.hpp"
#include "support/game_folder.hpp"
#include "support/player.hpp"

/// The economy that the crash tests try to break: two small zones in which gold and swords only ever
/// change hands, and a minter whose every gem is also counted in a `player.` and a `world.` variable.
/// A quest pays one medal to each character, and another a token each time. Each has a vault, which is an
/// instance. A stall keeps swords in the rows of a table, for which buyers in both zones race.
namespace passerby::test {

void write_market(const GameFolder& folder, const std::string& more_settings = "");

/// How many tests of a kind to run: the variable's number if it is set.
int rounds_from(const char* variable, int otherwise);

/// One character's business, over all their connections.
class Trader {
 public:
  using Holdings = std::map<std::string, std::int64_t>;

  /// Gives the character their gold and swords.
  Trader(store::Store& store, std::string name);

  [[nodiscard]] const std::string& name() const { return name_; }

  /// Takes in the player's messages.
  void listen(Player& player);
  /// Takes the next step of a trade, or else does something at random.
  void act(Player& player, Random& random);

  /// What each `inventory` message said, in order.
  [[nodiscard]] const std::vector<Holdings>& confirmed() const { return confirmed_; }

  /// How often a lot was gone by the time that they paid.
  std::size_t races_lost = 0;

 private:
  void haggle(Player& player, Random& random);
  void use_the_post(Player& player, Random& random);

  std::string name_;
  std::vector<Holdings> confirmed_;
  wire::Trade trade_;
  wire::Mailbox mailbox_;
};

/// Empty if the audit holds, totals are conserved, and every confirmed inventory is in the ledger's history.
std::vector<std::string> broken_promises(store::Store& store, const std::vector<Trader>& traders);

std::int64_t lots_sold(store::Store& store);
/// How many ledger lines have a cause that begins so.
std::size_t lines_caused_by(store::Store& store, const std::string& cause);

}  // namespace passerby::test
