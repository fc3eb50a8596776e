#include "sim/core/objects/population.hpp"

namespace passerby::sim {

/// All objects and fibers are made before any is filled in, since they point at each other.
void Population::checkpoint(Archive& archive) {
  const world::Columns& all = columns();
  const std::size_t rows = archive.count(all.size());
  for (world::Row row = 0; row < rows; ++row) checkpoint_head(archive, row);
  const world::HandleTable::Course ids = archive.pass(course());
  if (archive.is_reading()) Archive::got(reinstate(ids));

  for (const world::Marks& marks : all.marks) {
    const auto bits = archive.pass(std::bit_cast<std::array<std::byte, sizeof(marks)>>(marks));
    const_cast<world::Marks&>(marks) = std::bit_cast<world::Marks>(bits);
  }
  archive(all.position, all.velocity, all.last_position, all.last_velocity, all.coasting, all.hp, all.sight,
          all.hasty, retirements());
  for (world::ObjectHead* object : all.object) checkpoint_rest(archive, *object);
}

void Population::checkpoint_head(Archive& archive, world::Row row) {
  world::ObjectHead* object = archive.is_reading() ? nullptr : columns().object[row];
  const world::Kind kind = archive.pass(object != nullptr ? object->kind : world::Kind{});
  if (object == nullptr) {
    if (kind == world::Kind::player) {
      Player* player = Archive::got(players_->create()).release();
      player->record = std::make_unique<records::Character>();
      object = player;
    } else if (kind == world::Kind::npc) {
      object = Archive::got(npcs_->create()).release();
    } else {
      object = Archive::got(items_->create()).release();
    }
    layout_.construct(*object);
    columns().append(*object, {});
  }
  archive.enrol(object);
  archive(object->id, object->program, object->retired);
  if (kind == world::Kind::player) {
    const std::string name = archive.pass(std::string(object->name.view()));
    if (archive.is_reading()) object->name = *Archive::got(player_names_.make(name));
  } else {
    archive(object->name);
  }
  if (auto* character = as<Character>(object)) archive.make_elements(character->tasks);
}

void Population::checkpoint_rest(Archive& archive, world::ObjectHead& object) {
  if (const auto* character = as<Character>(&object)) {
    archive(character->image, character->variables, character->timers, character->has_run);
    for (const Task& task : character->tasks) archive(task);
  }
  if (const auto* npc = as<Npc>(&object)) archive(npc->own_state());
  if (auto* player = as<Player>(&object)) {
    archive(player->own_state(), player->first_connection, player->language, player->view_is_new,
            player->turn);
    if (archive.is_reading()) {
      by_connection_[player->first_connection] = by_connection_[player->connection] = player;
      by_character_[CharacterId{player->record->id()}] = player;
    }
  }
  layout_.checkpoint(object, archive);
}

}  // namespace passerby::sim
