#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>

#include "protocol/snapshot_codec.hpp"

namespace passerby::wire {

/// Zones speak only the binary form. This rewrites their frames for the JSON clients of one thread.
///
/// The library's JSON printer takes microseconds for each object. So a snapshot's numbers are written here,
/// and what it prints of anything else is kept for the next client who gets the same bytes.
class JsonTranslator {
 public:
  /// `rate` is that of the connection's last welcome, and is kept up to date.
  void append(std::string& out, std::string_view binary_frames, std::uint32_t& rate);

 private:
  /// Printed text, by the bytes that it was printed from. It starts afresh when it is full.
  class Memo {
   public:
    template <class Printer>
    const std::string& of(std::string_view bytes, const Printer& print);

   private:
    struct Hash : std::hash<std::string_view> {
      using is_transparent = void;
    };

    std::unordered_map<std::string, std::string, Hash, std::equal_to<>> texts_;
    std::size_t bytes_ = 0;
  };

  void append_snapshot(std::string& out, std::string_view payload, std::uint32_t rate);
  void append_entity(std::string& out, const snapshot::Record& record, std::uint32_t rate);

  Memo lines_;
  Memo appearances_;
  std::string updates_;
  std::string leavers_;
};

}  // namespace passerby::wire
