#pragma once

#include "sim/clock/calendar.hpp"
#include "sim/items/deal.hpp"

namespace passerby::sim {

/// A zone's part in mail. A mailbox is a part of its character's record, so taking from it is one deal like
/// any other. A letter on its way is in the outbox of a zone or the realm, in the same commit that took it
/// from where it was.
class Post {
 public:
  static constexpr int most_letters = 50;
  static constexpr std::size_t most_stacks = 8;
  static constexpr std::size_t longest_subject = 100;
  static constexpr std::size_t longest_text = 1000;

  Post(const Population& population, Mail& mail, const Calendar& calendar, Holdings& holdings)
      : population_(population), mail_(mail), calendar_(calendar), holdings_(holdings) {}

  /// A player's commands. They throw `Refusal`.
  void send(Player& player, const wire::SendMail& order);
  void take(Player& player, std::uint32_t number);
  void remove(Player& player, std::uint32_t number);

  /// One with no sender yet, and no items. Throws `Refusal` if it is too long, or for no possible name.
  [[nodiscard]] records::Letter write(std::string_view to, std::string_view subject,
                                      std::string_view text) const;

  void receive(records::Letter letter);
  /// For a record that has just come from the store.
  void on_arrival(Player& player);
  /// Sends the mailbox once it is stored.
  void show(Player& player);
  /// Shows those whose new letters have had to wait.
  void show_due();

  void add_to(StateHash& hash) const;

 private:
  /// Each new letter has the whole mailbox sent, so a sender could make a full one a flood.
  struct Pause {
    Tick ends;
    bool has_news = false;
  };

  void show_new_letter(Player& player);

  const Population& population_;
  Mail& mail_;
  const Calendar& calendar_;
  Holdings& holdings_;
  std::map<ObjectId, Pause> pauses_;
};

}  // namespace passerby::sim
