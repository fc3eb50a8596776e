#include "protocol/snapshot_codec.hpp"

#include <gtest/gtest.h>

#include "protocol/messages.hpp"
#include "support/property.hpp"

namespace passerby::wire::snapshot {
namespace {

using test::any_between;

std::int32_t any_number() {
  return *rc::gen::oneOf(rc::gen::arbitrary<std::int32_t>(), rc::gen::element(0, -1, INT32_MIN, INT32_MAX));
}

std::string payload_of(std::uint32_t tick, std::string_view records) {
  std::string frame;
  append_frame(frame, tick, records);
  std::string_view rest = frame;
  const std::string_view taken = take_frame(rest, Form::binary, frame.size()).value_or("?");
  RC_ASSERT(rest.empty() && taken.front() == 1);
  return std::string(taken.substr(1));
}

TEST(SnapshotCodec, DecodesToWhatTheSchemaWouldHaveCarried) {
  test::for_all([](std::uint32_t tick, const std::vector<std::uint32_t>& ids) {
    const auto rate = any_between<std::uint32_t>(1, 240);
    Snapshot model;
    model.set_tick(tick);
    std::string records;
    for (const std::uint32_t id : ids) {
      const auto change = static_cast<Change>(any_between(0, 3));
      const Motion motion{any_number(), any_number(), any_number(), any_number()};
      Entity entity;
      if (change == Change::enter || change == Change::restyle) {
        entity.set_kind("npc");
        entity.set_name(std::string(any_between<std::size_t>(0, 200), 'n') + "甲");
      }
      append_record(records, {change, id, motion, entity.SerializeAsString()});
      entity.set_id(id);
      entity.set_x(motion.x / 1000.0);
      entity.set_y(motion.y / 1000.0);
      entity.set_vx(static_cast<double>(motion.vx) * rate / 1000);
      entity.set_vy(static_cast<double>(motion.vy) * rate / 1000);
      if (change == Change::leave) {
        model.add_leave(id);
      } else {
        *(change == Change::enter ? model.add_enter() : model.add_update()) = entity;
      }
    }
    Snapshot decoded;
    decode(payload_of(tick, records), rate, decoded);
    RC_ASSERT(decoded.DebugString() == model.DebugString());
  });
}

TEST(SnapshotCodec, ARecordCutAnywhereIsAnError) {
  std::string record;
  append_record(record, {Change::enter, 70'000, {123'456, -7, 200, 0}, "\x12\x03npc"});
  Snapshot decoded;
  for (std::size_t size = 1; size < record.size(); ++size) {
    EXPECT_THROW(decode("\x01" + record.substr(0, size), 20, decoded), ProtocolError) << size;
  }
}

/// The example in docs/protocol.md.
TEST(SnapshotCodec, KeepsItsBytes) {
  std::string records;
  append_record(records, {Change::move, 7, {3500, 4500, 200, 0}});
  append_record(records, {Change::leave, 8});
  std::string frame;
  append_frame(frame, 300, records);
  EXPECT_EQ(frame, std::string("\x0c\x01\xac\x02\x1d\xd8\x36\xa8\x46\x90\x03\x00\x20", 13));
}

}  // namespace
}  // namespace passerby::wire::snapshot
