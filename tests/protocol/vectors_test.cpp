// tests/web/sdk.test.js holds the TypeScript codec to the same vectors.
#include <gmock/gmock.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "protocol/messages.hpp"
#include "protocol/snapshot_codec.hpp"
#include "support/paths.hpp"

namespace passerby::wire {
namespace {

nlohmann::json vectors(const char* group) {
  return nlohmann::json::parse(test::read_file(test::source_dir() / "tests/protocol/vectors.json")).at(group);
}

std::string bytes_of(const std::string& hex) {
  std::string bytes;
  for (std::size_t at = 0; at < hex.size(); at += 2)
    bytes += static_cast<char>(std::stoi(hex.substr(at, 2), nullptr, 16));
  return bytes;
}

std::string frame_in(const std::string& hex) {
  const std::string bytes = bytes_of(hex);
  std::string_view rest = bytes;
  return std::string(take_frame(rest, Form::binary, bytes.size()).value());
}

std::string encoded(const Snapshot& snapshot, std::uint32_t rate) {
  using snapshot::Change;
  std::string records;
  const auto append = [&](Change change, Entity entity) {
    const auto thousandths = [](double tiles) {
      return static_cast<std::int32_t>(std::llround(tiles * 1000));
    };
    const snapshot::Motion motion{thousandths(entity.x()), thousandths(entity.y()),
                                  thousandths(entity.vx() / rate), thousandths(entity.vy() / rate)};
    const std::uint32_t id = entity.id();
    entity.clear_id();
    snapshot::set_motion(entity, {}, rate);
    snapshot::append_record(records, {change, id, motion, entity.SerializeAsString()});
  };
  for (const Entity& each : snapshot.enter()) append(Change::enter, each);
  for (const Entity& each : snapshot.update()) append(each.has_kind() ? Change::restyle : Change::move, each);
  for (const std::uint32_t id : snapshot.leave()) snapshot::append_record(records, {Change::leave, id});
  std::string frame;
  snapshot::append_frame(frame, snapshot.tick(), records);
  return frame;
}

TEST(GoldenVectors, CommandsAreTheSameBothWays) {
  for (const nlohmann::json& each : vectors("client")) {
    ClientMessage expected;
    ClientMessage decoded;
    decode(each["json"].dump(), Form::json, expected);
    decode(frame_in(each["hex"]), Form::binary, decoded);
    EXPECT_EQ(decoded.DebugString(), expected.DebugString());
    std::string bytes;
    append_message(bytes, Form::binary, expected);
    EXPECT_EQ(bytes, bytes_of(each["hex"])) << each;
  }
}

TEST(GoldenVectors, TheServersMessagesAreTheSameBothWays) {
  ServerDecoder from_json(Form::json);
  ServerDecoder from_bytes(Form::binary);
  std::uint32_t rate = 0;
  for (const nlohmann::json& each : vectors("server")) {
    const ServerMessage& decoded = from_bytes.decode(frame_in(each["hex"]));
    if (each["json"].is_null()) {
      EXPECT_EQ(decoded.body_case(), ServerMessage::BODY_NOT_SET);
      continue;
    }
    const ServerMessage& expected = from_json.decode(each["json"].dump());
    EXPECT_EQ(decoded.DebugString(), expected.DebugString());
    if (expected.has_welcome()) rate = expected.welcome().rate();
    std::string bytes;
    append_message(bytes, Form::binary, expected);
    EXPECT_EQ(expected.has_snapshot() ? encoded(expected.snapshot(), rate) : bytes, bytes_of(each["hex"]))
        << each;
  }
}

TEST(GoldenVectors, ThereIsOneForEveryMessage) {
  for (const auto& [group, schema] :
       {std::pair{"client", ClientMessage::descriptor()}, {"server", ServerMessage::descriptor()}}) {
    const nlohmann::json all = vectors(group);
    for (int index = 0; index < schema->field_count(); ++index) {
      const std::string& name = schema->field(index)->json_name();
      EXPECT_TRUE(std::ranges::any_of(all, [&](const auto& each) { return each["json"].contains(name); }))
          << name;
    }
  }
}

TEST(GoldenVectors, DamageIsAnError) {
  for (const nlohmann::json& hex : vectors("damaged"))
    EXPECT_THROW(ServerDecoder(Form::binary).decode(frame_in(hex)), ProtocolError) << hex;
}

}  // namespace
}  // namespace passerby::wire
