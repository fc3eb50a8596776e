#include "sim/features/mail/post_office.hpp"

#include <fmt/core.h>

#include "base/names.hpp"
#include "base/refusal.hpp"
#include "sim/core/commits/order_outcome.hpp"
#include "sim/features/mail/mail.hpp"

namespace passerby::sim {
namespace {

constexpr CharacterId unknown{};
/// For one recipient. A zone bounds the mailbox itself.
constexpr std::size_t most_waiting = 50;

std::string letter_key(std::uint64_t letter) {
  return "letter/" + std::to_string(letter);
}

}  // namespace

void PostOffice::plug_into(RealmHooks& hooks) {
  hooks.starting.subscribe(this, &PostOffice::recover);
  hooks.came_or_went.subscribe(this, &PostOffice::on_coming_or_going);
  hooks.erasing.subscribe(this, &PostOffice::forget);
  hooks.envelopes[records::Envelope::kLetter].subscribe(
      [this](const records::Envelope& envelope) { accept(envelope.letter()); });
  hooks.upkeep.subscribe([this](Tick now) {
    if (now.number % content_->rules.rate.per_second == 0) retry_lookups();
  });
  hooks.ordered_offline.subscribe([this](const records::Order& order, bool& is_answered) {
    const world::ItemDefinition* item = find_in(content_->items, order.give().item());
    if (item == nullptr) return;
    send_gift(CharacterId{order.character()}, *item, order.give().count(), order.unix_time());
    answer_order(committer_, order, "they are not online, and will find it in their mail");
    is_answered = true;
  });
}

void PostOffice::recover(const records::Recovery& stored) {
  for (const records::Entry& entry : stored.entries()) {
    if (entry.has_deleted_character()) deleted_.insert(CharacterId{entry.deleted_character()});
    if (!entry.has_letter()) continue;
    waiting_[CharacterId{entry.letter().to()}][entry.letter().id()] = entry.letter();
    if (entry.letter().to() == 0) ask_store(entry.letter());
  }
}

void PostOffice::accept(records::Letter letter) {
  if (letter.to() == 0) {
    const Directory::Entry* online = directory_.find_by_name(letter.to_name());
    if (online == nullptr) {
      ask_store(letter);
      return keep(std::move(letter));
    }
    letter.set_to(raw(online->id));
  }
  if (const Directory::Entry* recipient = directory_.find(CharacterId{letter.to()})) {
    records::Envelope envelope = records::envelope_to(records::address::zone(recipient->zone));
    *envelope.mutable_letter() = std::move(letter);
    committer_.send(std::move(envelope));
  } else if (deleted_.contains(CharacterId{letter.to()})) {
    turn_back_or_destroy(std::move(letter));
  } else if (records::can_be_turned_back(letter) &&
             waiting_[CharacterId{letter.to()}].size() >= most_waiting) {
    records::turn_back(letter);
    accept(std::move(letter));
  } else {
    keep(std::move(letter));
  }
}

void PostOffice::on_looked_up(std::uint64_t letter_id, const records::Answer& answer) {
  if (!waiting_[unknown].contains(letter_id)) return;
  if (!answer.has_number()) {
    to_retry_.insert(letter_id);
    return;
  }
  records::Letter letter = std::move(waiting_[unknown].extract(letter_id).mapped());
  committer_.erase(letter_key(letter.id()));
  letter.set_to(answer.number());
  if (answer.number() == 0) records::turn_back(letter);
  accept(std::move(letter));
}

void PostOffice::on_coming_or_going(CharacterId character) {
  if (directory_.find(character) != nullptr) send_on_waiting(character);
}

void PostOffice::send_on_waiting(CharacterId character) {
  auto letters = waiting_.extract(character);
  if (!letters) return;
  for (auto& [id, letter] : letters.mapped()) {
    committer_.erase(letter_key(id));
    accept(std::move(letter));
  }
}

void PostOffice::send_gift(CharacterId to, const world::ItemDefinition& item, std::int64_t count,
                           std::int64_t unix_time) {
  if (count > std::int64_t{Mail::most_stacks} * item.stack)
    throw Refusal("no_room", fmt::format("they are not online, and a letter holds {} stacks at most",
                                         Mail::most_stacks));
  records::Letter letter;
  letter.set_id(committer_.new_id());
  letter.set_to(raw(to));
  letter.set_from_name("Game master");
  letter.set_subject("A gift");
  letter.set_unix_time(unix_time);
  for (records::Stack& stack : make_stacks(item, count, committer_)) {
    stack.set_slot(letter.stacks_size());
    committer_.note(records::ledger_line(stack, "", records::holder::post, "operator"));
    *letter.add_stacks() = std::move(stack);
  }
  accept(std::move(letter));
}

void PostOffice::forget(CharacterId character) {
  deleted_.insert(character);
  records::Entry entry;
  entry.set_key("deleted/" + std::to_string(raw(character)));
  entry.set_deleted_character(raw(character));
  committer_.put(entry);
  send_on_waiting(character);
}

void PostOffice::retry_lookups() {
  for (const std::uint64_t id : std::exchange(to_retry_, {})) ask_store(waiting_[unknown].at(id));
}

void PostOffice::turn_back_or_destroy(records::Letter letter) {
  if (records::can_be_turned_back(letter)) {
    records::turn_back(letter);
    return accept(std::move(letter));
  }
  for (const records::Stack& stack : letter.stacks())
    committer_.note(records::ledger_line(stack, records::holder::post, "", "deletion"));
}

void PostOffice::keep(records::Letter letter) {
  records::Entry entry;
  entry.set_key(letter_key(letter.id()));
  *entry.mutable_letter() = letter;
  committer_.put(entry);
  waiting_[CharacterId{letter.to()}][entry.letter().id()] = std::move(letter);
}

void PostOffice::ask_store(const records::Letter& letter) {
  records::Query query;
  query.set_name_key(name_key(letter.to_name()));
  store_.ask(std::move(query),
             [this, id = letter.id()](const records::Answer& answer, Task*) { on_looked_up(id, answer); });
}

}  // namespace passerby::sim
