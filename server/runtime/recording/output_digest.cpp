#include "runtime/recording/output_digest.hpp"

#include <sodium.h>

#include <array>
#include <bit>

#include "base/random.hpp"

namespace passerby::runtime {
namespace {

/// A crowded tick has megabytes of packets, for which `StateHash` would be too slow.
std::uint64_t chained(std::uint64_t before, std::string_view bytes) {
  constexpr std::array<unsigned char, crypto_shorthash_KEYBYTES> key{};
  std::array<unsigned char, crypto_shorthash_BYTES> hash{};
  crypto_shorthash(hash.data(), reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(),
                   key.data());
  return scramble(before) ^ std::bit_cast<std::uint64_t>(hash);
}

}  // namespace

recording::Output digest_output(const sim::TickOutput& output) {
  recording::Output digests;
  for (std::size_t index = 0; index < output.packets.size(); ++index)
    digests.set_packets(
        chained(digests.packets() + raw(output.packets.connection(index)), output.packets.frames(index)));
  for (const records::Envelope& envelope : output.envelopes)
    digests.set_envelopes(chained(digests.envelopes(), envelope.SerializeAsString()));
  for (const records::Query& query : output.queries)
    digests.set_envelopes(chained(digests.envelopes(), query.SerializeAsString()));
  if (output.commit) digests.set_commit(chained(0, output.commit->SerializeAsString()));
  for (const sim::LogLine& line : output.log) {
    // The others name files, which a replay has in another place.
    const bool is_print = line.kind == sim::LogLine::Kind::print;
    digests.set_log(chained(digests.log() + raw(line.kind), is_print ? std::string_view(line.text) : ""));
  }
  return digests;
}

const char* difference_between(const recording::Output& one, const recording::Output& other) {
  if (one.commit() != other.commit()) return "stores";
  if (one.packets() != other.packets()) return "sends to players";
  if (one.envelopes() != other.envelopes()) return "sends to the rest of the server";
  return one.log() != other.log() ? "logs" : nullptr;
}

}  // namespace passerby::runtime
