#include "protocol/wire.hpp"

#if GOOGLE_PROTOBUF_VERSION >= 4022000
#include <absl/log/globals.h>
#endif

namespace passerby::wire {

ServerMessage error(std::string_view code, std::string_view message) {
  ServerMessage reply;
  reply.mutable_error()->set_code(std::string(code));
  reply.mutable_error()->set_message(std::string(message));
  return reply;
}

void silence_library_log() {
#if GOOGLE_PROTOBUF_VERSION >= 4022000
  absl::SetMinLogLevel(absl::LogSeverityAtLeast::kFatal);
#else
  google::protobuf::SetLogHandler(nullptr);
#endif
}

}  // namespace passerby::wire
