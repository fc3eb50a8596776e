#include "sim/features/mail/collector.hpp"

#include "base/names.hpp"
#include "sim/core/commits/realm_messages.hpp"
#include "sim/core/objects/population.hpp"

namespace passerby::sim {

void Collector::plug_into(Hooks& hooks) {
  const auto collect_if_waiting = [this](Player& player) {
    if (player.record->has_letters_waiting() && fetching_[player].queries == 0) collect(player);
  };
  hooks.components.add(fetching_);
  hooks.envelopes[records::Envelope::kLettersFor].subscribe(this, &Collector::on_notice);
  hooks.players.arrived.subscribe([=](Player& player, const records::Admit&) { collect_if_waiting(player); });
  hooks.phases.upkeep.subscribe(this, &Collector::retry);
  mail_.made_room.subscribe(collect_if_waiting);
}

void Collector::on_notice(const records::Envelope& notice) {
  Player* player = population_.player_of(CharacterId{notice.letters_for()});
  player != nullptr ? collect(*player) : send_back(inventories_.committer, notice);
}

void Collector::collect(Player& player) {
  // If they leave before the answer, this has the next zone ask.
  player.record->set_has_letters_waiting(true);
  ++fetching_[player].queries;
  records::Query query;
  query.mutable_letters()->set_character(player.record->id());
  query.mutable_letters()->set_most_letters(
      std::max(Mail::most_of_any_letters - player.record->letters_size(), 0));
  store_.ask(std::move(query), after_query_(player.id));
}

void Collector::on_answer(Player& player, const records::Answer& answer) {
  Fetching& fetching = fetching_[player];
  bool has_taken_any = false;
  bool has_left_any = answer.letters().has_more() || !answer.has_letters();
  for (const records::Letter& letter : answer.letters().letters()) {
    if (std::ranges::count(fetching.collected, letter.id()) > 0) continue;
    const bool is_taken = accept(player, letter);
    has_left_any |= !is_taken;
    has_taken_any |= is_taken;
    if (!is_taken) continue;
    fetching.collected.push_back(letter.id());
    inventories_.committer.next().add_collected_letters(letter.id());
  }
  if (--fetching.queries > 0) return;
  fetching.collected = {};
  player.record->set_has_letters_waiting(has_left_any);
  if (has_left_any && has_taken_any) collect(player);
  if (!answer.has_letters()) to_retry_.insert(player.id);
}

bool Collector::accept(Player& player, records::Letter letter) {
  const records::Character& record = *player.record;
  if (letter.is_parcel() && unpack(player, letter)) return true;
  if (records::can_be_turned_back(letter) && (record.letters_size() >= Mail::most_letters ||
                                              records::ignores(record, name_key(letter.from_name())))) {
    records::turn_back(letter);
    mail_.post(std::move(letter));
    return true;
  }
  if (record.letters_size() >= Mail::most_of_any_letters) return false;
  mail_.put_in_mailbox(player, std::move(letter));
  return true;
}

bool Collector::unpack(Player& player, records::Letter& parcel) {
  // With no room for the rest in the mailbox, it may have to stay in the store as it is.
  if (player.record->letters_size() >= Mail::most_of_any_letters)
    return put_in_bag(player, {parcel.stacks().begin(), parcel.stacks().end()});
  mail_.arriving.raise(parcel);
  if (put_in_bag(player, {parcel.stacks().begin(), parcel.stacks().end()})) return true;
  auto& stacks = *parcel.mutable_stacks();
  stacks.erase(std::remove_if(stacks.begin(), stacks.end(),
                              [&](const records::Stack& stack) { return put_in_bag(player, {stack}); }),
               stacks.end());
  return stacks.empty();
}

bool Collector::put_in_bag(Player& player, container::Stacks stacks) try {
  Deal deal(inventories_, "parcel");
  deal.put({&player}, {std::move(stacks), records::holder::post});
  deal.close();
  return true;
} catch (const Refusal&) {
  return false;
}

void Collector::retry() {
  if (to_retry_.empty() || inventories_.zone.now < next_retry_) return;
  next_retry_ = inventories_.zone.after(std::chrono::seconds(5));
  for (const ObjectId id : std::exchange(to_retry_, {})) {
    if (Player* player = as<Player>(population_.find(id))) collect(*player);
  }
}

}  // namespace passerby::sim
