#include "sim/core/interest/record_cache.hpp"

#include "world/handle_table.hpp"

namespace passerby::sim {

using wire::snapshot::Change;

void RecordCache::begin_tick() {
  records_.clear();
  titled_spans_.clear();
  spans_.assign(columns_.size() * events, {});
  looks_.resize(columns_.size());
  objects_.resize(columns_.size());
  for (world::Row row = 0; row < columns_.size(); ++row) {
    const world::Marks marks = columns_.marks[row];
    if (std::exchange(objects_[row], columns_.object[row]) != columns_.object[row] || marks.unseen ||
        marks.restyled || marks.stopped)
      looks_[row] = {};
  }
}

std::size_t RecordCache::append(std::string& out, world::Row row, News event) {
  const std::size_t index = row * events + static_cast<std::size_t>(event);
  const Language language =
      language_ != Language::own && needs_a_title(row, event) ? language_ : Language::own;
  Span& span = language == Language::own ? spans_[index] : titled_spans_[{index, language}];
  if (span.size == 0) span = encode(row, event, language);
  out.append(records_.data() + span.offset, span.size);
  return span.size;
}

void RecordCache::describe(world::Row row, std::uint32_t rate, wire::Entity& entity) const {
  entity.set_id(world::HandleTable::short_id(columns_.object[row]->id));
  describe_appearance(row, language_, entity);
  wire::snapshot::set_motion(entity, motion_of(row), rate);
}

bool RecordCache::needs_a_title(world::Row row, News event) const {
  return columns_.kind[row] != world::Kind::player &&
         (event == News::enter || (event == News::update && columns_.marks[row].restyled));
}

RecordCache::Span RecordCache::encode(world::Row row, News event, Language language) {
  std::uint32_t& id = looks_[row].id;
  if (id == 0) id = world::HandleTable::short_id(columns_.object[row]->id);
  wire::snapshot::Record record{.id = id, .motion = motion_of(row)};
  if (event == News::leave) {
    record.change = Change::leave;
  } else if (event == News::update && !columns_.marks[row].restyled) {
    record.change = Change::move;
  } else {
    record.change = event == News::enter ? Change::enter : Change::restyle;
    record.appearance = appearance_of(row, language);
  }
  const std::size_t offset = records_.size();
  wire::snapshot::append_record(records_, record);
  return {static_cast<std::uint32_t>(offset), static_cast<std::uint32_t>(records_.size() - offset)};
}

std::string_view RecordCache::appearance_of(world::Row row, Language language) {
  Look unkept;
  Look& look = language == Language::own ? looks_[row] : unkept;
  if (look.size > 0) return {look.appearance.data(), look.size};
  wire::Entity& entity = appearances_[columns_.marks[row].has_team ? 1 : 0];
  describe_appearance(row, language, entity);
  entity.SerializeToString(&appearance_bytes_);
  if (appearance_bytes_.size() <= look.appearance.size())
    look.size =
        static_cast<std::uint8_t>(appearance_bytes_.copy(look.appearance.data(), look.appearance.size()));
  return appearance_bytes_;
}

void RecordCache::describe_appearance(world::Row row, Language language, wire::Entity& entity) const {
  world::ObjectHead* object = columns_.object[row];
  entity.mutable_kind()->assign(world::name_of(object->kind));
  entity.mutable_name()->assign(object->name.view());
  entity.clear_title();
  if (!zone_.content().translations->is_empty()) {
    if (std::string title = zone_.content().render(object->name.phrase(), language); title != entity.name())
      entity.set_title(std::move(title));
  }
  if (const auto* npc = as<Npc>(object); npc != nullptr && npc->breed != nullptr) {
    entity.set_npc_kind(npc->breed->key);
  } else {
    entity.clear_npc_kind();
  }
  hooks_.describing.raise(*object, entity);
}

wire::snapshot::Motion RecordCache::motion_of(world::Row row) const {
  const Vec position = columns_.position[row];
  const Vec velocity = columns_.velocity[row];
  return {position.x, position.y, velocity.x, velocity.y};
}

}  // namespace passerby::sim
