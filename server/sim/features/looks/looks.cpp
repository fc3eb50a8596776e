#include "sim/features/looks/looks.hpp"

#include "sim/core/blueprint.hpp"

namespace passerby::sim {
namespace {

script::Literal list_of(const Looks::Layers& layers) {
  return script::Literal::Elements(layers.begin(), layers.end());
}

}  // namespace

void Looks::plug_into(Hooks& hooks) {
  hooks.components.add(own_);
  hooks.describing.subscribe([this](const world::ObjectHead& object, wire::Entity& entity) {
    const Character* character = as<Character>(&object);
    wire::Figure figure = character == nullptr ? wire::Figure() : figure_of(*character);
    figure.look().empty() && figure.worn().empty() ? entity.clear_figure()
                                                   : entity.mutable_figure()->Swap(&figure);
  });
  inventories_.changed.subscribe([this](Pocket pocket) {
    if (pocket.kind == Pocket::Kind::equipment) population_.restyle(*pocket.player);
  });
  hooks.reload.done.subscribe([this](const Replaced& old) {
    population_.for_each_character([&](const Character& each) {
      if (figure_of(each, old.content).SerializeAsString() != figure_of(each).SerializeAsString())
        population_.restyle(each);
    });
  });
}

Looks::Layers Looks::layers_in(Run& run, const Value& list) {
  constexpr std::size_t most_layers = 16;
  constexpr std::size_t longest_layer = 64;
  if (list.list().size() > most_layers) throw Fault("a look may have {} layers at most", most_layers);
  run.weigh(Run::heavy + 16 * list.list().size());
  Layers layers;
  for (const Value& layer : list.list().elements()) {
    if (layers.emplace_back(layer.text().view()).size() > longest_layer)
      throw Fault("a layer may have {} bytes at most", longest_layer);
  }
  return layers;
}

Looks::Layers Looks::own_look(const Npc& npc) const {
  Layers layers;
  for (const Value& layer : own_[npc].parts()) layers.emplace_back(layer.text().view());
  return layers;
}

void Looks::set_own_look(Npc& npc, const Layers& layers) {
  const std::optional<Value> list = Value::from(list_of(layers), zone_.arena);
  if (!list) return zone_.refuse_for_memory();
  own_[npc] = *list;
}

Value Looks::look(Run& run, world::ObjectHead& object) const {
  const wire::Figure figure = figure_of(with_property<Character>(object, "look"));
  run.weigh(Run::heavy);
  return run.make_value(list_of({figure.look().begin(), figure.look().end()}));
}

void Looks::set_look(Run& run, world::ObjectHead& object, const Value& list) {
  const Layers layers = layers_in(run, list);
  if (auto* player = as<Player>(&with_property<Character>(object, "look"))) {
    run.journal().assign(*player->record->mutable_look(), {layers.begin(), layers.end()});
    run.journal().on_commit([this, player] { inventories_.saves.mark_unsaved(*player); });
  } else {
    run.journal().assign(own_[static_cast<Npc&>(object)], list);
  }
  run.journal().on_commit([this, &object] { population_.restyle(object); });
}

wire::Figure Looks::figure_of(const Character& character, const Content& content) const {
  wire::Figure figure;
  if (const auto* player = as<Player>(&character)) {
    *figure.mutable_look() = player->record->look();
    for (const records::Stack& worn : player->record->equipment().stacks()) {
      const world::ItemDefinition* item = find_in(content.items, worn.item());
      if (item != nullptr && !item->look.empty()) figure.add_worn(item->look);
    }
    return figure;
  }
  const auto& npc = static_cast<const Npc&>(character);
  const NpcKind* kind = npc.breed == nullptr ? nullptr : find_in(content.npc_kinds, npc.breed->key);
  for (const std::string& layer : own_[npc].parts().empty() && kind != nullptr ? kind->look : own_look(npc))
    figure.add_look(layer);
  return figure;
}

void add_looks(Blueprint& blueprint) {
  blueprint.add_zone_system<Looks>().add_property(
      {"look", "The [layers](bodies.md#looks) that it is drawn with, as a list. A player's is saved.",
       getter<&Looks::look>, setter<&Looks::set_look>});
}

}  // namespace passerby::sim
