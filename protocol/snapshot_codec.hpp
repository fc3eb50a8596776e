#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace passerby::wire {

namespace v1 {
class Entity;
class Snapshot;
}  // namespace v1

/// The binary form of snapshots: a tick, then a record for each change. A record does not depend on
/// its reader or its neighbours, so the server encodes it once and copies it to all who see it.
namespace snapshot {

enum class Change : std::uint8_t { leave, move, enter, restyle };

/// In thousandths of a tile, and of a tile per tick. The server moves by the very same integers, so
/// extrapolation is exact.
struct Motion {
  std::int32_t x = 0;
  std::int32_t y = 0;
  std::int32_t vx = 0;
  std::int32_t vy = 0;

  bool operator==(const Motion&) const = default;
};

struct Record {
  Change change = Change::leave;
  std::uint32_t id = 0;
  /// For all but `leave`.
  Motion motion;
  /// For `enter` and `restyle`: a serialised `Entity` that has only its optional fields.
  std::string_view appearance;

  bool operator==(const Record&) const = default;
};

void append_record(std::string& records, const Record& record);
void append_frame(std::string& out, std::uint32_t tick, std::string_view records);

/// Walks a snapshot frame's payload without allocating. Throws `ProtocolError` if it is damaged.
class Reader {
 public:
  explicit Reader(std::string_view payload);

  [[nodiscard]] std::uint32_t tick() const { return tick_; }
  std::optional<Record> next();

 private:
  std::uint64_t number(std::uint64_t most);
  std::int32_t signed_number();

  std::string_view rest_;
  std::uint32_t tick_;
};

/// The schema's form of a payload. `rate` turns velocities per tick into velocities per second.
void decode(std::string_view payload, std::uint32_t rate, v1::Snapshot& out);

double to_tiles(std::int64_t thousandths);
void set_motion(v1::Entity& entity, Motion motion, std::uint32_t rate);

}  // namespace snapshot
}  // namespace passerby::wire
