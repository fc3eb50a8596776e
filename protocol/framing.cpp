#include "protocol/framing.hpp"

#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>
#include <google/protobuf/message_lite.h>

#include <algorithm>

#include "protocol/varint.hpp"

namespace passerby::wire {
namespace {

void check_size(std::size_t bytes, std::size_t most_bytes) {
  if (bytes > most_bytes) {
    throw ProtocolError("too_large", "a message may have " + std::to_string(most_bytes) + " bytes at most");
  }
}

std::optional<std::string_view> take_line(std::string_view& in, std::size_t most_bytes) {
  while (true) {
    const std::size_t end = in.find('\n');
    check_size(std::min(end, in.size()), most_bytes);
    if (end == std::string_view::npos) return std::nullopt;
    const std::string_view line = in.substr(0, end);
    in.remove_prefix(end + 1);
    if (line.find_first_not_of(" \t\r") != std::string_view::npos) return line;
  }
}

std::optional<std::string_view> take_binary(std::string_view& in, std::size_t most_bytes) {
  std::string_view rest = in;
  const std::optional<std::uint64_t> length = varint::take(rest);
  if (!length && in.size() < varint::most_bytes) return std::nullopt;
  if (!length || *length == 0) throw ProtocolError("bad_frame", "a frame starts with its length, 1 or more");
  check_size(*length, most_bytes);
  if (rest.size() < *length) return std::nullopt;
  in = rest.substr(*length);
  return rest.substr(0, *length);
}

}  // namespace

void append_frame_header(std::string& out, FrameKind kind, std::size_t payload_bytes) {
  varint::append(out, 1 + payload_bytes);
  out.push_back(static_cast<char>(kind));
}

void append_frame(std::string& out, const google::protobuf::MessageLite& message) {
  const std::size_t bytes = message.ByteSizeLong();
  append_frame_header(out, FrameKind::message, bytes);
  out.resize(out.size() + bytes);
  google::protobuf::io::ArrayOutputStream tail(out.data() + out.size() - bytes, static_cast<int>(bytes));
  google::protobuf::io::CodedOutputStream stream(&tail);
  // A map's order would otherwise differ from run to run, and a replay compares these bytes.
  stream.SetSerializationDeterministic(true);
  message.SerializeWithCachedSizes(&stream);
}

std::optional<std::string_view> take_frame(std::string_view& in, Form form, std::size_t most_bytes) {
  return form == Form::json ? take_line(in, most_bytes) : take_binary(in, most_bytes);
}

std::optional<Form> take_opening(std::string_view& in) {
  // Someone typing into a terminal may press Enter first.
  in.remove_prefix(std::min(in.find_first_not_of(" \t\r\n"), in.size()));
  if (in.starts_with('{')) return Form::json;
  const std::string_view magic = preamble.substr(0, preamble.size() - 1);
  if (!magic.starts_with(in.substr(0, magic.size()))) {
    throw ProtocolError("bad_opening", "open with a JSON object, or with PSBY and a version byte");
  }
  if (in.size() < preamble.size()) return std::nullopt;
  if (!in.starts_with(preamble)) throw ProtocolError("unsupported_version", "this server speaks version 1");
  in.remove_prefix(preamble.size());
  return Form::binary;
}

}  // namespace passerby::wire
