#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "protocol/framing.hpp"
#include "protocol/wire.hpp"

/// Turns frames of either form into messages, and back.
namespace passerby::wire {

/// Objects and arrays within each other, in a message from a client.
constexpr int deepest_json = 32;

void append_message(std::string& out, Form form, const google::protobuf::Message& message);

/// Reads what a client sent. Throws `ProtocolError` for anything unknown, since it may be a slip.
void decode(std::string_view frame, Form form, ClientMessage& out);

/// Reads what the server sends on one connection, in order.
class ServerDecoder {
 public:
  explicit ServerDecoder(Form form) : form_(form) {}

  /// What this version does not know gives a message with no body. Throws `ProtocolError` on damage.
  /// The message is valid until the next call.
  const ServerMessage& decode(std::string_view frame);

 private:
  Form form_;
  /// From the last welcome: binary snapshots give velocities per tick.
  std::uint32_t rate_ = 0;
  ServerMessage message_;
};

}  // namespace passerby::wire
