#include "store/rows/escrow.hpp"

#include <algorithm>

#include "base/phrase.hpp"
#include "store/sql/tables.hpp"

namespace passerby::store::rows {
namespace {

constexpr int most_stacks_in_a_row = 256;

records::Letter& letter_to(std::map<std::uint64_t, records::Letter>& letters, std::uint64_t character,
                           PhraseView subject) {
  records::Letter& letter = letters[character];
  letter.set_to(character);
  letter.mutable_subject()->assign(subject.text);
  letter.mutable_subject_gloss()->assign(subject.gloss);
  return letter;
}

/// As several, if it has more than one can hold.
void post_in_parts(sql::Database& database, records::Letter letter, const std::string& owner) {
  google::protobuf::RepeatedPtrField<records::Stack> stacks;
  stacks.Swap(letter.mutable_stacks());
  for (records::Stack& stack : stacks) {
    if (letter.stacks_size() == records::most_stacks_in_a_letter) {
      sql::post_letter(database, letter, owner);
      letter.clear_stacks();
    }
    stack.set_slot(letter.stacks_size());
    *letter.add_stacks() = std::move(stack);
  }
  sql::post_letter(database, std::move(letter), owner);
}

}  // namespace

void Consignment::hand_over(const Goods& goods, const std::string& holder) {
  for (const records::Stack& stack : goods.stacks)
    *lines_.add_ledger() = records::ledger_line(stack, goods.from, holder, goods.cause);
}

void Consignment::pack(const Goods& goods, records::Letter& letter) {
  letter.mutable_stacks()->Add(goods.stacks.begin(), goods.stacks.end());
  hand_over(goods, records::holder::post);
}

void Consignment::enclose(const Goods& goods) {
  pack(goods, letters_.back());
}

void Consignment::send_to_bag(const Goods& goods, std::uint64_t character) {
  if (goods.stacks.empty()) return;
  records::Letter& parcel = letter_to(parcels_, character, phrase("No room in your bag"));
  parcel.set_is_parcel(true);
  pack(goods, parcel);
}

void Consignment::return_items_of(const std::string& table, const records::Row& row) {
  for (const records::Row::Escrow& held : row.items()) {
    const bool is_nobodys = held.depositor() == 0;
    const Goods goods{
        {held.stack()}, records::holder::row(table, row.key()), is_nobodys ? "deletion" : "return"};
    is_nobodys ? hand_over(goods, "")
               : pack(goods, letter_to(returns_, held.depositor(), phrase("Returned to you")));
  }
}

void Consignment::dispatch(sql::Database& database, const std::string& owner) {
  lines_.set_owner(owner);
  sql::write_ledger(database, lines_);
  for (auto* by_character : {&parcels_, &returns_}) {
    for (auto& [character, letter] : *by_character) letters_.push_back(std::move(letter));
  }
  for (records::Letter& letter : letters_) {
    letter.set_unix_time(unix_ms_ / 1000);
    post_in_parts(database, std::move(letter), owner);
  }
}

bool deposit(records::Row& row, const records::Transfer& transfer) {
  const std::uint64_t depositor = transfer.is_donation() ? 0 : transfer.character();
  for (const records::Stack& stack : transfer.stacks()) {
    auto& items = *row.mutable_items();
    const auto twin = std::find_if(items.begin(), items.end(), [&](const records::Row::Escrow& each) {
      return stack.id() == 0 && each.stack().id() == 0 && each.stack().item() == stack.item() &&
             each.depositor() == depositor &&
             std::uint64_t{each.stack().count()} + stack.count() <= transfer.most_in_stack();
    });
    if (twin != items.end()) {
      twin->mutable_stack()->set_count(twin->stack().count() + stack.count());
      continue;
    }
    records::Row::Escrow& added = *items.Add();
    *added.mutable_stack() = stack;
    added.mutable_stack()->clear_slot();
    added.set_depositor(depositor);
  }
  return row.items_size() <= most_stacks_in_a_row;
}

std::optional<std::vector<records::Stack>> withdraw(records::Row& row, const records::Transfer& transfer) {
  const auto& names = transfer.names();
  std::int64_t wanted = names.empty() ? INT64_MAX : transfer.count();
  std::vector<records::Stack> taken;
  auto& items = *row.mutable_items();
  const auto fits = [&](const records::Stack& stack) {
    return (names.empty() || std::count(names.begin(), names.end(), stack.item()) > 0) &&
           (transfer.item_id() == 0 || transfer.item_id() == stack.id());
  };
  // One takes one's own before those of others.
  for (const bool is_own : {true, false}) {
    for (records::Row::Escrow& held : items) {
      records::Stack& stack = *held.mutable_stack();
      if (wanted == 0 || (held.depositor() == transfer.character()) != is_own || !fits(stack)) continue;
      const auto part = static_cast<std::uint32_t>(std::min<std::int64_t>(wanted, stack.count()));
      taken.emplace_back(stack).set_count(part);
      stack.set_count(stack.count() - part);
      wanted -= part;
    }
  }
  items.erase(
      std::remove_if(items.begin(), items.end(), [](const auto& each) { return each.stack().count() == 0; }),
      items.end());
  return names.empty() || wanted == 0 ? std::optional(std::move(taken)) : std::nullopt;
}

}  // namespace passerby::store::rows
