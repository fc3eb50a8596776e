#include <map>

#include "sim/core/blueprint.hpp"
#include "sim/core/interest/audience.hpp"
#include "sim/core/interest/send_buffer.hpp"

namespace passerby::sim {

namespace {

/// Tells clients which tiles scripts have blocked and opened. When those are too many, it has them forget
/// all, and begins again. They only predict by it.
struct TileNews {
  /// Whether each is open, by column and row.
  using Edits = std::map<std::pair<std::int32_t, std::int32_t>, bool>;

  ZoneContext& zone;
  Audience& audience;
  SendBuffer& send_buffer;
  Edits told{};

  void plug_into(Hooks& hooks) {
    const auto brief = [this](Player& player, const auto&...) {
      if (!told.empty()) send_buffer.send(player.send_queue, message_of(told, true));
    };
    hooks.players.arrived.subscribe(brief);
    hooks.players.welcomed_again.subscribe(brief);
    hooks.phases.publishing.subscribe(this, &TileNews::tell_changes);
    hooks.reload.done.subscribe([this](const Replaced&) { tell_afresh(); });
  }

  static wire::ServerMessage message_of(const Edits& edits, bool is_afresh) {
    wire::ServerMessage message;
    wire::Tiles& tiles = *message.mutable_tiles();
    tiles.set_afresh(is_afresh);
    for (const auto& [tile, is_open] : edits) {
      auto& pairs = is_open ? *tiles.mutable_opened() : *tiles.mutable_blocked();
      pairs.Add(tile.first);
      pairs.Add(tile.second);
    }
    return message;
  }

  void tell_changes() {
    const std::vector<Tile> recent = zone.ground.take_recent_edits();
    Edits news;
    for (const Tile tile : recent) {
      const std::pair key(tile.x, tile.y);
      const bool is_open = zone.terrain().is_open(tile);
      if (is_open == zone.map().terrain.is_open(tile) ? told.erase(key) > 0
                                                      : told.emplace(key, is_open).second)
        news[key] = is_open;
    }
    const bool is_too_much = std::max(recent.size(), told.size()) > Ground::most_recent_edits;
    if (is_too_much) told.clear();
    if (is_too_much || !news.empty())
      audience.send_to_all(message_of(is_too_much ? told : news, is_too_much));
  }

  /// The map under them may be another. A tile that was changed back would otherwise stay as it was drawn
  /// before.
  void tell_afresh() {
    if (zone.ground.version().edit == 0) return;
    std::erase_if(told, [this](const auto& each) {
      const Tile tile{each.first.first, each.first.second};
      return zone.terrain().is_open(tile) == zone.map().terrain.is_open(tile);
    });
    audience.send_to_all(message_of(told, true));
  }

  [[nodiscard]] auto state() const { return std::tie(told); }
};

}  // namespace

void add_tile_news(Blueprint& blueprint) {
  blueprint.add_zone_system<TileNews>();
}

}  // namespace passerby::sim
