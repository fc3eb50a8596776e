#pragma once

#include <string>
#include <vector>

#include "sim/core/hooks.hpp"
#include "sim/core/scripting/builtin.hpp"
#include "sim/features/items/deal.hpp"

namespace passerby::sim {

/// What characters look like: layers of pictures, which only clients know how to draw.
class Looks {
 public:
  using Layers = std::vector<std::string>;

  Looks(ZoneContext& zone, Population& population, Inventories& inventories)
      : zone_(zone), population_(population), inventories_(inventories) {}

  void plug_into(Hooks& hooks);

  /// Throws `script::Fault` unless it is a short list of short strings.
  [[nodiscard]] static Layers layers_in(Run& run, const Value& list);
  /// With what it wears.
  [[nodiscard]] wire::Figure figure_of(const Character& character) const {
    return figure_of(character, zone_.content());
  }
  /// What a script has given it, in place of its kind's.
  [[nodiscard]] Layers own_look(const Npc& npc) const;
  void set_own_look(Npc& npc, const Layers& layers);

  Value look(Run& run, world::ObjectHead& object) const;
  void set_look(Run& run, world::ObjectHead& object, const Value& list);

 private:
  [[nodiscard]] wire::Figure figure_of(const Character& character, const Content& content) const;

  ZoneContext& zone_;
  Population& population_;
  Inventories& inventories_;
  /// A list, or 0. A player's is in their record.
  Component<Npc, Value> own_;
};

}  // namespace passerby::sim
