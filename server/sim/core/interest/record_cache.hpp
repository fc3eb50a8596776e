#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <boost/unordered/unordered_flat_map.hpp>
#include "protocol/snapshot_codec.hpp"
#include "protocol/wire.hpp"
#include "sim/core/hooks.hpp"
#include "sim/core/zone_context.hpp"
#include "world/columns.hpp"

namespace passerby::sim {

/// This tick's snapshot records. Each is encoded when its first viewer needs it, and copied for the rest.
class RecordCache {
 public:
  enum class News : std::uint8_t { leave, enter, update };

  RecordCache(const ZoneContext& zone, const Hooks& hooks, const world::Columns& columns)
      : zone_(zone), hooks_(hooks), columns_(columns) {}

  /// For each tick in a row.
  void begin_tick();
  /// After a tick that was left out, or a reload.
  void forget_looks() { objects_.clear(); }
  /// For the viewer whom the next records are for.
  void write_in(Language language) { language_ = language; }
  /// Gives its size.
  std::size_t append(std::string& out, world::Row row, News event);

  /// The whole of an object, in the schema's form.
  void describe(world::Row row, std::uint32_t rate, wire::Entity& entity) const;

 private:
  struct Span {
    std::uint32_t offset = 0;
    std::uint32_t size = 0;
  };

  /// What clients are told of an object apart from its motion. It is kept from tick to tick, since reading it
  /// from the object takes several cache misses.
  struct alignas(64) Look {
    /// 0 if nothing is known.
    std::uint32_t id = 0;
    /// 0 if the appearance is not known, or does not fit.
    std::uint8_t size = 0;
    std::array<char, 59> appearance{};
  };

  static constexpr std::size_t events = 3;

  /// Whether the record has a name that the viewer's language may have its own word for.
  [[nodiscard]] bool needs_a_title(world::Row row, News event) const;
  Span encode(world::Row row, News event, Language language);
  std::string_view appearance_of(world::Row row, Language language);
  /// Overwrites all its optional fields, but leaves vitals that it has no use for.
  void describe_appearance(world::Row row, Language language, wire::Entity& entity) const;
  [[nodiscard]] wire::snapshot::Motion motion_of(world::Row row) const;

  const ZoneContext& zone_;
  const Hooks& hooks_;
  const world::Columns& columns_;
  std::string records_;
  /// By row, then by event.
  std::vector<Span> spans_;
  Language language_{};
  /// For the other languages than the game's own, by the index into `spans_`. It is only ever looked up.
  boost::unordered_flat_map<std::pair<std::size_t, Language>, Span> titled_spans_;
  /// By row, and whose they are.
  std::vector<Look> looks_;
  std::vector<const world::ObjectHead*> objects_;
  /// One with vitals and one without, since clearing those would free them.
  std::array<wire::Entity, 2> appearances_;
  std::string appearance_bytes_;
};

}  // namespace passerby::sim
