#include "support/crowd.hpp"

#include <nlohmann/json.hpp>

#include "net/descriptors.hpp"
#include "store/sqlite/sqlite_store.hpp"

namespace passerby::test {

void write_fairground(const GameFolder& folder) {
  write_market(folder);
  auto settings = nlohmann::json::parse(read_file(folder.path("config/server.json")));
  settings.update({{"max_players", 500},
                   {"zone_memory_mb", 16},
                   {"max_rooms", 16},
                   {"fight_lasts_s", 1},
                   {"bag_slots", 20}});
  folder.settings(settings.dump());
  for (const auto& [name, other] : {std::pair{"east", "west"}, {"west", "east"}}) {
    folder.map(name, {"....", "....", "...#"},
               {{"start", "start", {0, 0}},
                {"npc", "Minter", {0, 0}, {{"script", "minter"}}},
                {"spawn", "", {0, 0}, {{"kind", "rat"}, {"count", "5"}, {"respawn", "1s"}}, 2, 2},
                {"portal", "", {2, 0}, {{"map", other}, {"to", "start"}}}},
               {{"pvp", "true"}});
  }
  folder.write("config/npcs.json", R"({"rat": {"name": "Rat", "hp": 30, "script": "rat"}})");
  folder.write("config/skills.json", R"({"melee": {"cooldown": "200ms", "range": 4, "script": "strike"}})");
  folder.script("rat", "again: wander 1; jump again");
  folder.script("strike", ".var n; .on cast, strike, foe\nstrike: random n, 1, 9; damage foe, n");
}

Crowd::Crowd(const std::string& database, std::size_t size) : players_(size) {
  net::allow_most_descriptors();
  for (const auto store = store::open_sqlite(database); traders_.size() < size;)
    traders_.emplace_back(*store, "trader" + std::to_string(traders_.size()));
}

void Crowd::enter(std::uint16_t port) {
  port_ = port;
  for (std::size_t index = 0; index < players_.size(); ++index) connect(index);
  for (const auto& player : players_) player->until("a view", [&] { return player->view.size() > 0; });
}

void Crowd::take_turns() {
  for (std::size_t index = 0; index < players_.size(); ++index) take_turn(traders_[index], *players_[index]);
}

void Crowd::replace_one() {
  connect(random_.between(0, std::ssize(players_) - 1));
}

void Crowd::see_out() {
  for (std::size_t index = 0; index < players_.size(); ++index) {
    players_[index]->until_closed();
    traders_[index].listen(*players_[index]);
  }
}

void Crowd::connect(std::size_t index) {
  players_[index] = std::make_unique<RemotePlayer>(port_);
  players_[index]->log_in_by_ticket(traders_[index].name());
}

void Crowd::take_turn(Trader& trader, RemotePlayer& player) {
  player.poll();
  if (player.is_closed()) throw std::runtime_error(trader.name() + " was disconnected");
  bool is_dead = false;
  for (const Message& message : player.unread) {
    const std::string& code = message.error().code();
    arrivals += message.has_welcome() ? 1 : 0;
    errors_of_overload += code == "busy" || code == "unavailable" ? 1 : 0;
    is_dead = is_dead || code == "dead";
  }
  trader.listen(player);
  if (player.view.size() == 0) return;

  if (is_dead) {
    ++deaths;
    player.send(command::respawn());
  } else if (random_.between(0, 9) > 0) {
    trader.act(player, random_);
  } else if (const std::vector<wire::Entity> foes =
                 player.view.all(random_.between(0, 1) == 0 ? "npc" : "player");
             !foes.empty()) {
    player.send(command::attack(foes[random_.between(0, std::ssize(foes) - 1)].id()));
  }
}

}  // namespace passerby::test
