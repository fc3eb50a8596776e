#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>

namespace passerby::bus {

/// Cuts a message into fragments of at most `most_bytes`, which is 64 or more. Each of a sender's messages
/// has the next `number`.
void cut_into_fragments(std::string_view message, std::uint32_t sender, std::uint32_t number,
                        std::size_t most_bytes, const std::function<void(std::string_view)>& send);

/// Puts messages together again. Each sender's fragments come in order, but any may be missing, and then so
/// is its message.
class Reassembly {
 public:
  /// The message that this fragment completes.
  std::optional<std::string> add(std::string_view fragment);

 private:
  struct Partial {
    std::uint64_t number = 0;
    std::string bytes;
  };

  /// By sender.
  std::map<std::uint64_t, Partial> partials_;
};

}  // namespace passerby::bus
