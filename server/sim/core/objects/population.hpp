#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <string_view>

#include "memory/slab.hpp"
#include "sim/core/checkpoint/archive.hpp"
#include "sim/core/objects/components.hpp"
#include "sim/core/zone_context.hpp"
#include "world/registry.hpp"

namespace passerby::sim {

/// Owns a zone's objects, each kind in its own slab. An object that is retired is gone for scripts and
/// clients at once, and is destroyed only by `end_tick`, so a pointer to one holds for the rest of the tick.
class Population : public world::Registry {
 public:
  Population(ZoneContext& zone, const ObjectLayout& layout);
  ~Population();

  /// Once the layout is complete, and before the first object is added. Throws `std::length_error` if the
  /// arena cannot hold what is pre-warmed.
  void open();

  /// Each gives null, and notes the refusal, when the kind's quota or the zone's memory is used up.
  Npc* add_npc(memory::Text name, Vec position);
  GroundItem* add_item(PhraseView name, Vec position);
  Player* add_player(const records::Character& record, Vec position, ConnectionId connection);

  void reconnect(Player& player, ConnectionId connection);

  [[nodiscard]] Player* player_on(ConnectionId connection) const;
  /// Even if another has taken over since.
  [[nodiscard]] Player* player_admitted_on(ConnectionId connection) const;
  [[nodiscard]] Player* player_of(CharacterId character) const;
  /// Null if the id is stale, or an item's.
  [[nodiscard]] Character* character(ObjectId id) const { return as<Character>(find(id)); }
  /// Who answers for what it does: a companion's master, or else itself.
  [[nodiscard]] Character& principal_of(const Character& actor) const {
    const Npc* npc = as<Npc>(&actor);
    Character* master = npc == nullptr || npc->master == ObjectId::none ? nullptr : character(npc->master);
    return master != nullptr ? *master : const_cast<Character&>(actor);
  }
  /// Clients are shown it afresh.
  void restyle(const world::ObjectHead& object) { columns().marks[object.row].restyled = true; }
  [[nodiscard]] world::Marks marks_of(const world::ObjectHead& object) const {
    return columns().marks[object.row];
  }
  /// The one that a client means by an id, or null.
  [[nodiscard]] Npc* visible_npc(std::uint32_t short_id) const;
  [[nodiscard]] Vec position_of(const world::ObjectHead& object) const {
    return columns().position[object.row];
  }

  template <class Visitor>
  void for_each_player(const Visitor& visit) const {
    const world::Columns& all = columns();
    for (world::Row row = 0; row < all.size(); ++row) {
      if (all.kind[row] == world::Kind::player && !all.marks[row].retired) visit(row);
    }
  }

  template <class Visitor>
  void for_each_character(const Visitor& visit) const {
    for (world::Row row = 0, rows = columns().size(); row < rows; ++row) {
      if (auto* character = as<Character>(columns().object[row])) visit(*character);
    }
  }
  [[nodiscard]] Player& player_at(world::Row row) const {
    return static_cast<Player&>(*columns().object[row]);
  }

  /// Destroys the retired objects, once they have had their last words.
  void end_tick();

  [[nodiscard]] std::size_t player_count() const { return players_->size(); }
  [[nodiscard]] std::size_t npc_count() const { return npcs_->size(); }
  [[nodiscard]] std::size_t item_count() const { return items_->size(); }
  void add_to(StateHash& hash) const;

  void checkpoint(Archive& archive);

 private:
  template <class Object>
  Object* create(memory::Slab<Object>& slab, const char* when_full, std::optional<memory::Text> name,
                 Vec position);
  void destroy(world::ObjectHead& object);
  /// Makes it, when reading. Its fibers are left blank.
  void checkpoint_head(Archive& archive, world::Row row);
  void checkpoint_rest(Archive& archive, world::ObjectHead& object);

  ZoneContext& zone_;
  const ObjectLayout& layout_;
  std::optional<memory::Slab<Player>> players_;
  memory::TextSlab player_names_;
  std::optional<memory::Slab<Npc>> npcs_;
  std::optional<memory::Slab<GroundItem>> items_;
  /// Both are only ever looked up, so their order cannot leak into the simulation.
  boost::unordered_flat_map<ConnectionId, Player*> by_connection_;
  boost::unordered_flat_map<CharacterId, Player*> by_character_;
};

}  // namespace passerby::sim
