#include "bus/fragments.hpp"

#include <utility>

#include "protocol/varint.hpp"

namespace passerby::bus {

namespace {

/// Four varints: the sender, the message's number, its size, and the fragment's offset.
constexpr std::size_t most_header_bytes = 4 * wire::varint::most_bytes;
/// A sender that dies in the middle of a message leaves a part of it behind.
constexpr std::size_t most_partials = 256;

}  // namespace

void cut_into_fragments(std::string_view message, std::uint32_t sender, std::uint32_t number,
                        std::size_t most_bytes, const std::function<void(std::string_view)>& send) {
  const std::size_t room = most_bytes - most_header_bytes;
  std::string fragment;
  for (std::size_t offset = 0; offset == 0 || offset < message.size(); offset += room) {
    fragment.clear();
    for (const std::uint64_t field : {std::size_t{sender}, std::size_t{number}, message.size(), offset})
      wire::varint::append(fragment, field);
    send(fragment += message.substr(offset, room));
  }
}

std::optional<std::string> Reassembly::add(std::string_view fragment) {
  const auto sender = wire::varint::take(fragment);
  const auto number = wire::varint::take(fragment);
  const auto size = wire::varint::take(fragment);
  const auto offset = wire::varint::take(fragment);
  if (!sender || !number || !size || !offset) return std::nullopt;

  Partial message{*number};
  if (auto before = partials_.extract(*sender); before && before.mapped().number == *number)
    message = std::move(before.mapped());
  if (message.bytes.size() != *offset) return std::nullopt;
  message.bytes += fragment;
  if (message.bytes.size() == *size) return std::move(message.bytes);
  if (partials_.size() == most_partials) partials_.erase(partials_.begin());
  if (message.bytes.size() < *size) partials_[*sender] = std::move(message);
  return std::nullopt;
}

}  // namespace passerby::bus
