#include "sim/core/players/transit.hpp"

#include <algorithm>

#include "sim/core/interest/notice.hpp"

namespace passerby::sim {

void Transit::add(Traveller traveller) {
  // However slow the ticks, a journey takes a few of them.
  constexpr Ticks usual_journey{8};
  traveller.overdue = zone_.after(std::chrono::seconds(1)) + usual_journey;
  travellers_.push_back(std::move(traveller));
}

Traveller* Transit::on(ConnectionId connection) {
  const auto found = std::ranges::find(travellers_, connection, &Traveller::connection);
  return found == travellers_.end() || found->overdue ? nullptr : &*found;
}

void Transit::review() {
  while (!travellers_.empty() &&
         committer_.has_receipt(records::address::realm, travellers_.front().departure))
    travellers_.pop_front();
  for (Traveller& traveller : travellers_) {
    if (!traveller.overdue || zone_.now < *traveller.overdue) continue;
    traveller.overdue.reset();
    constexpr PhraseView apology =
        phrase("The server cannot save just now. You will arrive as soon as it can, and can chat meanwhile.");
    const Translations& translations = *zone_.content().translations;
    zone_.output.packets.add_message(
        traveller.connection,
        notice_message(translations.render(apology, translations.nearest_to(traveller.record.language())),
                       "player"));
  }
}

}  // namespace passerby::sim
