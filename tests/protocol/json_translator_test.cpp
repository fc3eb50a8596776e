#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "base/random.hpp"
#include "protocol/json_translator.hpp"
#include "protocol/messages.hpp"

namespace passerby::wire {
namespace {

std::string any_appearance(Random& random) {
  Entity entity;
  if (random.between(0, 9) > 0) entity.set_kind("npc");
  if (random.between(0, 1) > 0) entity.set_name(R"(路人 "id":0,\ <)" + std::to_string(random.between(0, 5)));
  if (random.between(0, 3) == 0) entity.set_count(0);
  if (random.between(0, 1) > 0)
    entity.mutable_vitals()->set_hp(static_cast<std::int32_t>(random.between(-1, 1)));
  return entity.SerializeAsString();
}

std::string any_snapshot(Random& random) {
  const auto number = [&] {
    const std::int64_t most = std::array{0, 1200, 100'000, INT32_MAX}[random.between(0, 3)];
    return static_cast<std::int32_t>(random.between(-most, most));
  };
  std::string records;
  for (std::int64_t left = random.between(0, 6); left > 0; --left) {
    const std::string appearance = any_appearance(random);
    snapshot::append_record(records, {static_cast<snapshot::Change>(random.between(0, 3)),
                                      static_cast<std::uint32_t>(random.next()),
                                      {number(), number(), number(), number()},
                                      appearance});
  }
  std::string frame;
  snapshot::append_frame(frame, static_cast<std::uint32_t>(random.next()), records);
  return frame;
}

TEST(JsonTranslator, WritesWhatTheLibrarysPrinterWould) {
  Random random(Seed{1});
  JsonTranslator translator;
  ServerDecoder decoder(Form::binary);
  std::uint32_t rate = 0;
  for (int round = 0; round < 2000; ++round) {
    std::string frame;
    ServerMessage welcome;
    welcome.mutable_welcome()->set_rate(static_cast<std::uint32_t>(random.between(1, 3) * 20));
    round % 100 == 0 ? append_frame(frame, welcome) : void(frame = any_snapshot(random));

    std::string ours;
    translator.append(ours, frame, rate);
    std::string theirs;
    std::string_view rest = frame;
    append_message(theirs, Form::json, decoder.decode(take_frame(rest, Form::binary, rest.size()).value()));
    ASSERT_EQ(nlohmann::json::parse(ours), nlohmann::json::parse(theirs));
    ASSERT_EQ(ours.find('\n'), ours.size() - 1);
  }
}

}  // namespace
}  // namespace passerby::wire
