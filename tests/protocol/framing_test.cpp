#include <gmock/gmock.h>

#include "protocol/client/commands.hpp"
#include "protocol/messages.hpp"
#include "support/property.hpp"

namespace passerby::wire {
namespace {

std::string error_code(const std::function<void()>& action) {
  try {
    action();
  } catch (const ProtocolError& error) {
    return error.code();
  }
  return "none";
}

TEST(Framing, MessagesSurviveHoweverTheStreamIsCut) {
  test::for_all([](bool json, const std::vector<std::uint8_t>& lengths) {
    const Form form = json ? Form::json : Form::binary;
    std::string stream;
    std::vector<std::string> sent;
    for (const std::uint8_t length : lengths) {
      append_message(stream, form,
                     client::command::chat(sent.emplace_back(std::string(length, 'x') + "\n\"甲")));
    }
    std::vector<std::string> received;
    std::string buffer;
    for (std::size_t offset = 0; offset < stream.size();) {
      const auto size = test::any_between<std::size_t>(1, 300);
      buffer += stream.substr(offset, size);
      offset += size;
      std::string_view rest = buffer;
      while (const auto frame = take_frame(rest, form, 1000)) {
        ClientMessage message;
        decode(*frame, form, message);
        received.push_back(message.chat().text());
      }
      buffer = std::string(rest);
    }
    RC_ASSERT(received == sent);
  });
}

TEST(Framing, TheOpeningTellsTheForm) {
  const auto opening = [](std::string_view bytes) { return take_opening(bytes); };
  EXPECT_EQ(opening("{"), Form::json);
  EXPECT_EQ(opening("PSBY\x01"), Form::binary);
  EXPECT_EQ(opening("PSB"), std::nullopt);
  EXPECT_EQ(error_code([&] { opening("PSBY\x02"); }), "unsupported_version");
  EXPECT_EQ(error_code([&] { opening("GET /"); }), "bad_opening");
}

TEST(Framing, AnOversizedFrameIsRefusedBeforeItArrives) {
  const auto take = [](std::string_view bytes, Form form) {
    return error_code([&] { take_frame(bytes, form, 10); });
  };
  EXPECT_EQ(take("\x0b", Form::binary), "too_large");
  EXPECT_EQ(take("\x0a", Form::binary), "none");
  EXPECT_EQ(take("{\"chat\":{\"te", Form::json), "too_large");
  EXPECT_EQ(take("\xff\xff\xff\xff\xff", Form::binary), "bad_frame");
  EXPECT_EQ(take(std::string(1, '\0'), Form::binary), "bad_frame");
}

TEST(Messages, JsonWritesOutDefaultValues) {
  ServerMessage message;
  message.mutable_snapshot()->add_update()->set_id(7);
  std::string line;
  append_message(line, Form::json, message);
  EXPECT_EQ(line,
            R"({"snapshot":{"tick":0,"enter":[],"update":[{"id":7,"x":0,"y":0,"vx":0,"vy":0}],"leave":[]}})"
            "\n");
}

TEST(Messages, AClientPassesOverWhatItDoesNotKnow) {
  EXPECT_EQ(ServerDecoder(Form::json).decode(R"({"weather":{"rain":1}})").body_case(),
            ServerMessage::BODY_NOT_SET);
  EXPECT_EQ(ServerDecoder(Form::json).decode(R"({"chat":{"text":"hi","mood":2}})").chat().text(), "hi");
  EXPECT_EQ(ServerDecoder(Form::binary).decode("\x7fnew").body_case(), ServerMessage::BODY_NOT_SET);
}

}  // namespace
}  // namespace passerby::wire
