#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace google::protobuf {
class MessageLite;
}

namespace passerby::wire {

enum class Form : std::uint8_t { binary, json };

/// What a binary client sends first: the magic and the version.
constexpr std::string_view preamble = "PSBY\x01";

/// The first byte of a binary frame.
enum class FrameKind : std::uint8_t { message = 0, snapshot = 1 };

/// The other side broke the protocol.
class ProtocolError : public std::runtime_error {
 public:
  ProtocolError(const char* code, const std::string& message) : std::runtime_error(message), code_(code) {}

  /// For `Error::code`.
  [[nodiscard]] const char* code() const { return code_; }

 private:
  const char* code_;
};

/// Begins a binary frame, whose payload the caller appends.
void append_frame_header(std::string& out, FrameKind kind, std::size_t payload_bytes);

void append_frame(std::string& out, const google::protobuf::MessageLite& message);

/// Removes one whole frame from the front of `in`: a line of JSON, or a binary frame's kind and payload.
/// Nothing if more must arrive first. Throws `ProtocolError` if the stream cannot be followed further.
std::optional<std::string_view> take_frame(std::string_view& in, Form form, std::size_t most_bytes);

/// Tells the form from a client's first bytes, and removes the preamble. Nothing if more must arrive
/// first. Throws `ProtocolError` if it is neither form.
std::optional<Form> take_opening(std::string_view& in);

}  // namespace passerby::wire
