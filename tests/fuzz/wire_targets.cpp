#include <vector>

#include "base/ensure.hpp"
#include "fuzz/targets.hpp"
#include "protocol/client/view.hpp"
#include "protocol/messages.hpp"
#include "protocol/snapshot_codec.hpp"

namespace passerby::fuzz {
namespace {

/// What a server makes of a client's stream that arrives in pieces: each message, or the error for it.
std::vector<std::string> read_in_pieces(std::string_view stream, std::size_t piece_bytes) {
  std::vector<std::string> results;
  std::optional<wire::Form> form;
  std::string received;
  try {
    for (; !stream.empty(); stream.remove_prefix(std::min(piece_bytes, stream.size()))) {
      std::string_view rest = received.append(stream.substr(0, piece_bytes));
      if (!form) form = wire::take_opening(rest);
      while (const auto frame = form ? wire::take_frame(rest, *form, 16 << 10) : std::nullopt) {
        try {
          wire::ClientMessage message;
          wire::decode(*frame, *form, message);
          results.push_back("ok " + std::to_string(message.body_case()));
        } catch (const wire::ProtocolError& error) {
          // The client is told, so the text must be fit to send.
          wire::append_message(results.emplace_back(), *form, wire::error(error.code(), error.what()));
        }
      }
      received.erase(0, received.size() - rest.size());
    }
  } catch (const wire::ProtocolError& error) {
    results.emplace_back(error.code());
  }
  return results;
}

}  // namespace

bool feed_frames(std::string_view bytes, const std::filesystem::path& /*scratch*/) {
  wire::silence_library_log();
  const std::vector<std::string> results = read_in_pieces(bytes, bytes.size());
  ensure(read_in_pieces(bytes, 3) == results, "how a stream is cut up makes no difference");
  return !results.empty() && results.back().starts_with("ok ");
}

bool feed_snapshots(std::string_view bytes, const std::filesystem::path& /*scratch*/) try {
  namespace snapshot = wire::snapshot;
  wire::silence_library_log();
  wire::ServerDecoder decoder(wire::Form::binary);
  client::View view;
  bool has_seen_any = false;
  while (const auto frame = wire::take_frame(bytes, wire::Form::binary, 1 << 20)) {
    view.apply(decoder.decode(*frame));
    has_seen_any = has_seen_any || !view.all("npc").empty();
    if (frame->front() != static_cast<char>(wire::FrameKind::snapshot)) continue;
    for (snapshot::Reader reader(frame->substr(1));
         const std::optional<snapshot::Record> record = reader.next();) {
      std::string again(1, '\0');
      snapshot::append_record(again, *record);
      ensure(snapshot::Reader(again).next() == record, "a record is written as it was read");
    }
  }
  return has_seen_any;
} catch (const wire::ProtocolError&) {
  return false;
}

}  // namespace passerby::fuzz
