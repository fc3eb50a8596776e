#include "protocol/messages.hpp"

#include <google/protobuf/util/json_util.h>

#include <algorithm>

#include "protocol/snapshot_codec.hpp"

namespace passerby::wire {
namespace {

namespace util = google::protobuf::util;

/// The parser quotes the input, and may cut a character in half as it does.
std::string first_line_in_ascii(std::string text) {
  constexpr std::size_t most_bytes = 200;
  text.resize(std::min({text.size(), text.find('\n'), most_bytes}));
  std::ranges::replace_if(text, [](unsigned char byte) { return byte < ' ' || byte > '~'; }, '?');
  text.erase(0, text.find_first_not_of(": "));
  return text;
}

void check_depth(std::string_view json) {
  int depth = 0;
  // The parser also takes strings in single quotes.
  char quote = 0;
  for (std::size_t index = 0; index < json.size(); ++index) {
    const char character = json[index];
    if (quote != 0) {
      if (character == '\\') ++index;
      if (character == quote) quote = 0;
    } else if (character == '"' || character == '\'') {
      quote = character;
    } else if (character == '}' || character == ']') {
      --depth;
    } else if ((character == '{' || character == '[') && ++depth > deepest_json) {
      throw ProtocolError("bad_message",
                          "JSON may be nested " + std::to_string(deepest_json) + " deep at most");
    }
  }
}

void parse_json(std::string_view line, bool ignore_unknown, google::protobuf::Message& out) {
  util::JsonParseOptions options;
  options.ignore_unknown_fields = ignore_unknown;
  out.Clear();
  const auto status = util::JsonStringToMessage({line.data(), line.size()}, &out, options);
  if (!status.ok()) throw ProtocolError("bad_message", first_line_in_ascii(std::string(status.message())));
}

void parse_binary(std::string_view payload, google::protobuf::Message& out) {
  if (!out.ParseFromArray(payload.data(), static_cast<int>(payload.size()))) {
    throw ProtocolError("bad_message", "the frame does not hold a valid message");
  }
}

FrameKind kind_of(std::string_view frame) {
  return static_cast<FrameKind>(frame.front());
}

}  // namespace

void append_message(std::string& out, Form form, const google::protobuf::Message& message) {
  if (form == Form::binary) {
    append_frame(out, message);
    return;
  }
  util::JsonPrintOptions options;
#if GOOGLE_PROTOBUF_VERSION >= 5026000
  options.always_print_fields_with_no_presence = true;
#else
  options.always_print_primitive_fields = true;
#endif
  std::string line;
  const auto status = util::MessageToJsonString(message, &line, options);
  if (!status.ok()) throw ProtocolError("bad_message", "the message has no JSON form");
  out += line;
  out += '\n';
}

void decode(std::string_view frame, Form form, ClientMessage& out) {
  if (form == Form::json) {
    check_depth(frame);
    parse_json(frame, false, out);
  } else if (kind_of(frame) == FrameKind::message) {
    parse_binary(frame.substr(1), out);
  } else {
    throw ProtocolError("bad_message", "clients send frames of kind 0");
  }
  if (out.body_case() == ClientMessage::BODY_NOT_SET) {
    throw ProtocolError("bad_message", "the message holds no command that this server knows");
  }
}

const ServerMessage& ServerDecoder::decode(std::string_view frame) {
  if (form_ == Form::json) {
    parse_json(frame, true, message_);
  } else if (kind_of(frame) == FrameKind::snapshot) {
    snapshot::decode(frame.substr(1), rate_, *message_.mutable_snapshot());
  } else if (kind_of(frame) == FrameKind::message) {
    parse_binary(frame.substr(1), message_);
  } else {
    message_.Clear();
  }
  if (message_.has_welcome()) rate_ = message_.welcome().rate();
  return message_;
}

}  // namespace passerby::wire
