#pragma once

#include "sim/core/orphans.hpp"
#include "sim/features/clock/calendar.hpp"
#include "sim/features/items/deal.hpp"

namespace passerby::sim {

/// A zone's part in mail. A mailbox is a part of its character's record, so taking from it is one deal like
/// any other. A letter on its way is left with the store, by the same commit that took it from where it was.
class Mail {
 public:
  /// With so many, a mailbox turns players' letters back. With twice that, the others wait in the store.
  static constexpr int most_letters = 50;
  static constexpr int most_of_any_letters = 2 * most_letters;
  static constexpr std::size_t most_stacks = records::most_stacks_in_a_letter;
  static constexpr std::size_t longest_subject = 100;
  static constexpr std::size_t longest_text = 1000;

  Mail(const Population& population, SendBuffer& send_buffer, Orphans& orphans, const Calendar& calendar,
       Inventories& inventories)
      : population_(population),
        send_buffer_(send_buffer),
        orphans_(orphans),
        calendar_(calendar),
        inventories_(inventories) {}

  void plug_into(Hooks& hooks);

  /// One with no recipient yet, and no items. Throws `Refusal` if it is too long.
  [[nodiscard]] records::Letter write(PhraseView from, PhraseView subject, PhraseView text) const;
  void post(records::Letter letter);
  void put_in_mailbox(Player& player, records::Letter letter);

  /// They have deleted a letter.
  Event<Player&> made_room;
  /// One is about to be shown for the first time.
  Event<records::Letter&> arriving;

  [[nodiscard]] auto state() const { return std::tie(pauses_); }

 private:
  /// Each new letter has the whole mailbox sent, so a sender could make a full one a flood.
  struct Pause {
    Tick ends;
    bool has_news = false;
  };

  /// A player's commands. They throw `Refusal`.
  void send(Player& player, wire::ClientMessage& command);
  void read(Player& player, std::uint32_t number);
  void take(Player& player, std::uint32_t number);
  void remove(Player& player, std::uint32_t number);

  void on_arrival(Player& player);
  /// Sends the mailbox once it is stored.
  void show(Player& player);
  /// Shows those whose new letters have had to wait.
  void show_due();
  void show_new_letter(Player& player);

  const Population& population_;
  SendBuffer& send_buffer_;
  Orphans& orphans_;
  const Calendar& calendar_;
  Inventories& inventories_;
  std::map<ObjectId, Pause> pauses_;
};

}  // namespace passerby::sim
