#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/snapshot_codec.hpp"
#include "protocol/wire.hpp"
#include "sim/core/hooks.hpp"
#include "world/columns.hpp"

namespace passerby::sim {

/// This tick's snapshot records. Each is encoded when its first viewer needs it, and copied for the rest.
class RecordCache {
 public:
  enum class News : std::uint8_t { leave, enter, update };

  RecordCache(const Hooks& hooks, const world::Columns& columns) : hooks_(hooks), columns_(columns) {}

  /// For each tick in a row.
  void begin_tick();
  /// After a tick that was left out, or a reload.
  void forget_looks() { objects_.clear(); }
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

  Span encode(world::Row row, News event);
  std::string_view appearance_of(world::Row row);
  /// Overwrites all its optional fields, but leaves vitals that it has no use for.
  void describe_appearance(world::Row row, wire::Entity& entity) const;
  [[nodiscard]] wire::snapshot::Motion motion_of(world::Row row) const;

  const Hooks& hooks_;
  const world::Columns& columns_;
  std::string records_;
  /// By row, then by event.
  std::vector<Span> spans_;
  /// By row, and whose they are.
  std::vector<Look> looks_;
  std::vector<const world::ObjectHead*> objects_;
  /// One with vitals and one without, since clearing those would free them.
  std::array<wire::Entity, 2> appearances_;
  std::string appearance_bytes_;
};

}  // namespace passerby::sim
