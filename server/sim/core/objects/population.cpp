#include "sim/core/objects/population.hpp"

namespace passerby::sim {
namespace {

/// Four bytes for each of a name's characters.
constexpr std::size_t longest_player_name_bytes = 128;

bool is_done(world::ObjectHead& object, Tick now) {
  const Npc* npc = as<Npc>(&object);
  return npc == nullptr ||
         (now >= npc->readable_until && std::ranges::none_of(npc->tasks, &Task::is_last_words));
}

}  // namespace

Population::Population(ZoneContext& zone, const ObjectLayout& layout)
    : Registry(zone.arena, Seed{zone.random.next()}, zone.rules.most_players),
      zone_(zone),
      layout_(layout),
      player_names_(zone.arena, longest_player_name_bytes, zone.rules.most_players) {}

void Population::open() {
  const Rules& rules = zone_.rules;
  players_.emplace(zone_.arena, memory::Quota{rules.most_players, rules.most_players}, "players",
                   layout_.bytes_of(world::Kind::player));
  npcs_.emplace(zone_.arena, rules.npcs, "npcs", layout_.bytes_of(world::Kind::npc));
  items_.emplace(zone_.arena, rules.items, "items", layout_.bytes_of(world::Kind::item));
}

Population::~Population() {
  for (world::ObjectHead* object : columns().object) destroy(*object);
}

template <class Object>
Object* Population::create(memory::Slab<Object>& slab, const char* when_full,
                           std::optional<memory::Text> name, Vec position) {
  if (slab.full()) {
    zone_.refuse(when_full);
    return nullptr;
  }
  if (memory::Owned<Object> object = name ? slab.create() : nullptr) {
    object->name = std::move(*name);
    if (add(*object, position)) {
      columns().hp[object->row] = world::default_hp;
      layout_.construct(*object);
      return object.release();
    }
  }
  zone_.refuse_for_memory();
  return nullptr;
}

Npc* Population::add_npc(memory::Text name, Vec position) {
  return create(*npcs_, "the zone has all the NPCs that it may (max_npcs)", std::move(name), position);
}

GroundItem* Population::add_item(PhraseView name, Vec position) {
  return create(*items_, "the zone has all the items that it may (max_items)",
                memory::Text::make(zone_.arena, name), position);
}

Player* Population::add_player(const records::Character& record, Vec position, ConnectionId connection) {
  Player* player = create(*players_, "the zone has all the players that it may (max_players)",
                          player_names_.make(record.name()), position);
  if (player == nullptr) return nullptr;
  player->connection = player->first_connection = connection;
  player->record = std::make_unique<records::Character>(record);
  by_connection_[connection] = by_character_[CharacterId{record.id()}] = player;
  return player;
}

void Population::reconnect(Player& player, ConnectionId connection) {
  if (player.connection != player.first_connection) by_connection_.erase(player.connection);
  player.connection = connection;
  by_connection_[connection] = &player;
}

Player* Population::player_on(ConnectionId connection) const {
  Player* player = player_admitted_on(connection);
  return player != nullptr && player->connection == connection ? player : nullptr;
}

Player* Population::player_admitted_on(ConnectionId connection) const {
  const auto found = by_connection_.find(connection);
  return found == by_connection_.end() ? nullptr : found->second;
}

Player* Population::player_of(CharacterId character) const {
  const auto found = by_character_.find(character);
  return found == by_character_.end() ? nullptr : found->second;
}

Npc* Population::visible_npc(std::uint32_t short_id) const {
  Npc* npc = as<Npc>(find_short(short_id));
  return npc != nullptr && columns().marks[npc->row].is_visible() ? npc : nullptr;
}

void Population::end_tick() {
  remove_retired([this](world::ObjectHead& object) { return is_done(object, zone_.now); },
                 [this](world::ObjectHead& object) { destroy(object); });
  columns().settle();
}

void Population::destroy(world::ObjectHead& object) {
  layout_.destroy(object);
  const memory::Release release;
  if (auto* player = as<Player>(&object)) {
    by_connection_.erase(player->connection);
    by_connection_.erase(player->first_connection);
    by_character_.erase(CharacterId{player->record->id()});
    release(player);
  } else if (auto* npc = as<Npc>(&object)) {
    release(npc);
  } else {
    release(as<GroundItem>(&object));
  }
}

void Population::add_to(StateHash& hash) const {
  const world::Columns& all = columns();
  for (world::Row row = 0; row < all.size(); ++row) {
    world::ObjectHead* object = all.object[row];
    const world::Marks marks = all.marks[row];
    hash.add(object->id, object->kind, object->name.view());
    hash.add(all.position[row], all.velocity[row], all.coasting[row], all.hp[row], all.sight[row]);
    hash.add(bool{marks.retired}, bool{marks.hidden}, bool{marks.dead}, bool{marks.stirred},
             bool{marks.had_stirred}, bool{marks.owes_look}, bool{marks.has_company});
    if (const auto* npc = as<Npc>(object)) hash_state(hash, *npc);
    if (const auto* player = as<Player>(object)) hash_state(hash, *player);
    layout_.hash(*object, hash);
  }
}

}  // namespace passerby::sim
