#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

/// Integers as Protocol Buffers writes them: seven bits a byte, lowest first.
namespace passerby::wire::varint {

constexpr std::size_t most_bytes = 5;

constexpr std::size_t size_of(std::uint64_t number) {
  std::size_t bytes = 1;
  while ((number >>= 7) != 0) ++bytes;
  return bytes;
}

inline void append(std::string& out, std::uint64_t number) {
  for (; number >= 0x80; number >>= 7) out.push_back(static_cast<char>(number | 0x80));
  out.push_back(static_cast<char>(number));
}

/// Removes one number from the front of `in`. Nothing, if it does not end within `most_bytes`.
inline std::optional<std::uint64_t> take(std::string_view& in) {
  std::uint64_t number = 0;
  for (std::size_t index = 0; index < in.size() && index < most_bytes; ++index) {
    const auto byte = static_cast<std::uint8_t>(in[index]);
    number |= std::uint64_t{byte & 0x7FU} << (7 * index);
    if (byte < 0x80) {
      in.remove_prefix(index + 1);
      return number;
    }
  }
  return std::nullopt;
}

/// Interleaves signs (0, -1, 1, -2…), so that small negative numbers are short too.
constexpr std::uint32_t zigzag(std::int32_t number) {
  return (static_cast<std::uint32_t>(number) << 1) ^ static_cast<std::uint32_t>(number >> 31);
}

constexpr std::int32_t unzigzag(std::uint32_t number) {
  return static_cast<std::int32_t>((number >> 1) ^ (0 - (number & 1)));
}

}  // namespace passerby::wire::varint
