#include "protocol/snapshot_codec.hpp"

#include "protocol/framing.hpp"
#include "protocol/varint.hpp"
#include "protocol/wire.hpp"

namespace passerby::wire::snapshot {
namespace {

/// A record opens with one number: the id, and below it the kind of change.
constexpr unsigned change_bits = 2;
constexpr std::uint64_t change_mask = (1U << change_bits) - 1;

constexpr bool has_appearance(Change change) {
  return change == Change::enter || change == Change::restyle;
}

[[noreturn]] void damaged() {
  throw ProtocolError("bad_frame", "a snapshot is damaged");
}

}  // namespace

void append_record(std::string& records, const Record& record) {
  varint::append(records, std::uint64_t{record.id} << change_bits | static_cast<std::uint8_t>(record.change));
  if (record.change == Change::leave) return;
  const Motion& motion = record.motion;
  for (const std::int32_t part : {motion.x, motion.y, motion.vx, motion.vy}) {
    varint::append(records, varint::zigzag(part));
  }
  if (!has_appearance(record.change)) return;
  varint::append(records, record.appearance.size());
  records += record.appearance;
}

void append_frame(std::string& out, std::uint32_t tick, std::string_view records) {
  append_frame_header(out, FrameKind::snapshot, varint::size_of(tick) + records.size());
  varint::append(out, tick);
  out += records;
}

Reader::Reader(std::string_view payload)
    : rest_(payload), tick_(static_cast<std::uint32_t>(number(UINT32_MAX))) {}

std::optional<Record> Reader::next() {
  if (rest_.empty()) return std::nullopt;
  const std::uint64_t opening = number(std::uint64_t{UINT32_MAX} << change_bits | change_mask);
  Record record{static_cast<Change>(opening & change_mask),
                static_cast<std::uint32_t>(opening >> change_bits)};
  if (record.change == Change::leave) return record;
  record.motion = {signed_number(), signed_number(), signed_number(), signed_number()};
  if (!has_appearance(record.change)) return record;
  const std::uint64_t length = number(UINT32_MAX);
  if (length > rest_.size()) damaged();
  record.appearance = rest_.substr(0, length);
  rest_.remove_prefix(length);
  return record;
}

std::uint64_t Reader::number(std::uint64_t most) {
  const std::optional<std::uint64_t> value = varint::take(rest_);
  if (!value || *value > most) damaged();
  return *value;
}

std::int32_t Reader::signed_number() {
  return varint::unzigzag(static_cast<std::uint32_t>(number(UINT32_MAX)));
}

void decode(std::string_view payload, std::uint32_t rate, Snapshot& out) {
  Reader reader(payload);
  out.Clear();
  out.set_tick(reader.tick());
  while (const std::optional<Record> record = reader.next()) {
    if (record->change == Change::leave) {
      out.add_leave(record->id);
      continue;
    }
    Entity& entity = record->change == Change::enter ? *out.add_enter() : *out.add_update();
    const std::string_view appearance = record->appearance;
    if (!appearance.empty() &&
        !entity.ParseFromArray(appearance.data(), static_cast<int>(appearance.size()))) {
      damaged();
    }
    entity.set_id(record->id);
    set_motion(entity, record->motion, rate);
  }
}

double to_tiles(std::int64_t thousandths) {
  return static_cast<double>(thousandths) / 1000;
}

void set_motion(Entity& entity, Motion motion, std::uint32_t rate) {
  entity.set_x(to_tiles(motion.x));
  entity.set_y(to_tiles(motion.y));
  entity.set_vx(to_tiles(std::int64_t{motion.vx} * rate));
  entity.set_vy(to_tiles(std::int64_t{motion.vy} * rate));
}

}  // namespace passerby::wire::snapshot
