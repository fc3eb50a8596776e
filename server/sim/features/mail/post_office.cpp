#include "sim/features/mail/post_office.hpp"

#include <fmt/core.h>

#include "sim/core/commits/order_outcome.hpp"
#include "sim/features/items/deal.hpp"

namespace passerby::sim {

void PostOffice::plug_into(RealmHooks& hooks) {
  using records::Envelope;
  hooks.clock.subscribe([this](WallTime now) {
    now_ = now;
    is_round_due_ |= std::chrono::abs(now - last_round_) >= std::chrono::seconds(1);
  });
  hooks.reloaded.subscribe([this](const Content&) { is_round_due_ = true; });
  hooks.erasing.subscribe([this](CharacterId) { is_round_due_ = true; });
  hooks.envelopes[Envelope::kHasPosted].subscribe([this](const Envelope&) { is_round_due_ = true; });
  hooks.envelopes[Envelope::kLettersFor].subscribe(
      [this](const Envelope& it) { notify(CharacterId{it.letters_for()}); });
  hooks.upkeep.subscribe([this](Tick) { begin_round(); });
  hooks.counting_time.subscribe([this](bool& is_counting) { is_counting |= is_round_due_; });
  hooks.ordered_offline.subscribe([this](const records::Order& order, bool& is_answered) {
    const world::ItemDefinition* item = find_in(content_->items, order.give().item());
    if (item == nullptr) return;
    send_gift(order, *item);
    answer_order(committer_, order, "they are not online, and will find it in their mail");
    is_answered = true;
  });
}

records::Chores PostOffice::chores() const {
  records::Chores due;
  due.set_unix_ms(now_.time_since_epoch().count());
  due.set_letters_before_ms((now_ - content_->rules.letter_lifetime).time_since_epoch().count());
  for (const auto& [table, indexes] : content_->stored_tables) {
    for (const auto& [name, fields] : indexes) {
      records::Index& index = *due.add_indexes();
      index.set_table(table);
      index.mutable_fields()->Assign(fields.begin(), fields.end());
    }
  }
  return due;
}

void PostOffice::begin_round() {
  if (is_on_a_round_ || !std::exchange(is_round_due_, false)) return;
  is_on_a_round_ = true;
  last_round_ = now_;
  records::Query query;
  *query.mutable_round() = chores();
  store_.ask(std::move(query), [this](const records::Answer& answer, Task*) { end_round(answer.letters()); });
}

void PostOffice::end_round(const records::Answer::Letters& found) {
  is_on_a_round_ = false;
  is_round_due_ |= found.has_more() || found.has_chores();
  if (found.has_chores()) *committer_.next().mutable_chores() = chores();
  std::set<CharacterId> recipients;
  for (const records::Letter& letter : found.letters()) {
    committer_.next().add_announced_letters(letter.id());
    if (recipients.insert(CharacterId{letter.to()}).second) notify(CharacterId{letter.to()});
  }
}

void PostOffice::notify(CharacterId recipient) {
  const Directory::Entry* player = directory_.find(recipient);
  if (player == nullptr) return;
  records::Envelope envelope = records::envelope_to(records::address::zone(player->zone));
  envelope.set_letters_for(raw(recipient));
  committer_.send(std::move(envelope));
}

void PostOffice::send_gift(const records::Order& order, const world::ItemDefinition& item) {
  if (order.give().count() > std::int64_t{records::most_stacks_in_a_letter} * item.stack)
    throw Refusal("no_room", fmt::format("they are not online, and a letter holds {} stacks at most",
                                         records::most_stacks_in_a_letter));
  records::Letter letter;
  letter.set_to(order.character());
  letter.mutable_from_name()->assign(phrase("Game master").text);
  letter.mutable_from_gloss()->assign(gloss::of_line);
  letter.mutable_subject()->assign(phrase("A gift").text);
  letter.mutable_subject_gloss()->assign(gloss::of_line);
  letter.set_unix_time(order.unix_time());
  for (records::Stack& stack : make_stacks(item, order.give().count(), committer_)) {
    stack.set_slot(letter.stacks_size());
    committer_.note(records::ledger_line(stack, "", records::holder::post, "operator"));
    *letter.add_stacks() = std::move(stack);
  }
  *committer_.next().add_posted_letters() = std::move(letter);
  is_round_due_ = true;
}

}  // namespace passerby::sim
