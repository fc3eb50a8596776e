#include <gtest/gtest.h>
#include <deque>

#include "bus/fragments.hpp"
#include "support/property.hpp"

namespace passerby::bus {

namespace {

using test::any_between;

TEST(Fragments, AMessageArrivesWholeOrNotAtAllWhateverIsLostOrComesBetween) {
  test::for_all([] {
    struct Piece {
      std::string bytes;
      /// Of the message that it completes, if nothing of that is lost.
      std::optional<std::string> completes;
    };
    std::array<std::deque<Piece>, 2> senders;
    for (std::uint32_t number = 0; number < 10; ++number) {
      const std::string message(any_between(0, 300), static_cast<char>('a' + number));
      std::deque<Piece>& sent = senders[number % 2];
      bool is_whole = true;
      cut_into_fragments(message, number % 2, number, 64, [&](std::string_view fragment) {
        RC_ASSERT(fragment.size() <= 64U);
        any_between(0, 9) == 0 ? void(is_whole = false) : sent.push_back({std::string(fragment)});
      });
      if (is_whole) sent.back().completes = message;
    }
    Reassembly reassembly;
    while (!senders[0].empty() || !senders[1].empty()) {
      std::deque<Piece>& sent = senders[any_between(0, 1)];
      if (sent.empty()) continue;
      RC_ASSERT(reassembly.add(sent.front().bytes) == sent.front().completes);
      sent.pop_front();
    }
  });
}

}  // namespace

}  // namespace passerby::bus
