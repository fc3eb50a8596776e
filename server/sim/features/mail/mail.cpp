#include "sim/features/mail/mail.hpp"

#include <algorithm>

#include "base/names.hpp"
#include "base/plain_text.hpp"
#include "base/unicode.hpp"
#include "sim/core/blueprint.hpp"
#include "sim/core/commits/realm_messages.hpp"
#include "sim/core/scripting/builtin.hpp"
#include "sim/definitions/category.hpp"
#include "sim/features/items/item_messages.hpp"
#include "sim/features/mail/collector.hpp"
#include "sim/features/mail/post_office.hpp"

namespace passerby::sim {
namespace {

using namespace script::parameter;

wire::ServerMessage mailbox_message(const records::Character& character) {
  wire::ServerMessage message;
  wire::Mailbox& mailbox = *message.mutable_mailbox();
  for (const records::Letter& letter : character.letters()) {
    wire::Letter& shown = *mailbox.add_letters();
    shown.set_id(letter.number());
    shown.set_from(letter.from_name());
    shown.set_from_game(letter.from() == 0);
    shown.set_subject(letter.subject());
    shown.set_text(letter.text());
    shown.set_sent(static_cast<double>(letter.unix_time()));
    if (letter.returned()) shown.set_returned_from(letter.to_name());
    for (const records::Stack& stack : letter.stacks()) *shown.add_items() = describe(stack);
  }
  return message;
}

auto find_letter(Player& player, std::uint32_t number) {
  auto& letters = *player.record->mutable_letters();
  const auto found =
      std::find_if(letters.begin(), letters.end(), [&](const auto& each) { return each.number() == number; });
  if (found == letters.end()) throw Refusal("unknown_letter", "your mailbox has no such letter");
  return found;
}

void enclose(records::Letter& letter, const Goods& goods, Deal& deal) {
  if (letter.stacks().size() + goods.stacks.size() > Mail::most_stacks)
    throw Refusal("no_room", fmt::format("a letter holds {} stacks at most", Mail::most_stacks));
  for (const records::Stack& stack : goods.stacks) {
    *letter.add_stacks() = stack;
    letter.mutable_stacks()->rbegin()->set_slot(letter.stacks_size() - 1);
  }
  deal.hand_over(goods, records::holder::post);
}

struct MailInstructions {
  Inventories& inventories;
  Mail& mail;

  Outcome send_mail(Run& run, Call& call) const {
    constexpr std::size_t item_index = 3;
    run.charge(Run::heavy * 2);
    Player& player = run.player();
    // The whole mailbox is shown again.
    run.weigh_beyond_limit(3 * Run::heavy * static_cast<std::size_t>(3 + player.record->letters_size()));
    if (player.record->letters_size() >= 2 * Mail::most_of_any_letters)
      return Outcome::fail("the mailbox is full");
    try {
      auto letter = std::make_unique<records::Letter>(
          mail.write(run.as_text(call.value(1)).view(), run.as_text(call.value(2)).view()));
      letter->set_to(player.record->id());
      letter->set_to_name(player.record->name());
      letter->mutable_from_name()->assign(run.as_name(call.value(0)).view());
      Deal deal(inventories, "script " + call.script_and_line());
      if (call.size() > item_index) {
        const world::ItemDefinition& item = inventories.definition(std::string(call.text(item_index).view()));
        const std::int64_t count = call.integer(item_index + 1);
        if (count > std::int64_t{Mail::most_stacks} * item.stack)
          throw Fault("a letter holds {} stacks at most", Mail::most_stacks);
        enclose(*letter, deal.make(item, count), deal);
      }
      std::move(deal).close_within(run.journal());
      run.journal().on_commit(
          [this, &player, sealed = std::move(letter)] { mail.put_in_mailbox(player, std::move(*sealed)); });
    } catch (const Refusal& refusal) {
      throw Fault("{}", refusal.what());
    }
    return Outcome::next();
  }
};

}  // namespace

void Mail::plug_into(Hooks& hooks) {
  using Message = wire::ClientMessage;
  hooks.phases.upkeep.subscribe(this, &Mail::show_due);
  hooks.players.arrived.subscribe([this](Player& player, const records::Admit&) { on_arrival(player); });
  hooks.players.welcomed_again.subscribe(this, &Mail::show);
  orphans_.searching.subscribe([this](const records::Character& record) {
    for (const records::Letter& letter : record.letters())
      note_orphans(letter.stacks(), inventories_.zone.content(), orphans_);
  });

  hooks.commands.add(Message::kMail, Activity::move_goods, Affects::others,
                     [this](const Command& command) { send(command.player, command.message); });
  hooks.commands.add(
      Message::kTakeMail, Activity::move_goods, Affects::sender,
      [this](const Command& command) { take(command.player, command.message.take_mail().letter()); });
  hooks.commands.add(
      Message::kDeleteMail, Activity::tidy_up, Affects::sender,
      [this](const Command& command) { remove(command.player, command.message.delete_mail().letter()); });
}

void Mail::send(Player& player, wire::ClientMessage& command) {
  wire::SendMail& order = *command.mutable_mail();
  make_plain(*order.mutable_subject(), Lines::one);
  make_plain(*order.mutable_text(), Lines::many);
  player.allowances.take_request(inventories_.zone, command.ByteSizeLong());
  // Letters that come back are never refused, so this is what bounds them.
  if (player.record->letters_size() >= most_letters) throw Refusal("no_room", "your own mailbox is full");
  check_name(order.to());
  records::Letter letter = write(order.subject(), order.text());
  letter.set_to_name(order.to());
  letter.set_from(player.record->id());
  letter.set_from_name(player.record->name());
  Deal deal(inventories_, "mail");
  for (const wire::Selection& selection : order.items())
    enclose(letter, deal.take({&player}, Wanted::from(selection)), deal);
  deal.close();
  post(std::move(letter));

  wire::ServerMessage confirmation;
  confirmation.mutable_mail_sent()->set_token(order.token());
  inventories_.saves.tell_once_stored(player, std::move(confirmation), PlayerSaves::Subject::outcome);
}

void Mail::take(Player& player, std::uint32_t number) {
  records::Letter& letter = *find_letter(player, number);
  if (letter.stacks().empty()) throw Refusal("not_enough", "the letter has no items");
  Deal deal(inventories_, "mail");
  deal.put({&player}, {{letter.stacks().begin(), letter.stacks().end()}, records::holder::post});
  deal.close();
  letter.clear_stacks();
  show(player);
}

void Mail::remove(Player& player, std::uint32_t number) {
  const auto letter = find_letter(player, number);
  if (!letter->stacks().empty()) throw Refusal("not_empty", "take its items out first");
  player.record->mutable_letters()->erase(letter);
  show(player);
  made_room.raise(player);
}

records::Letter Mail::write(std::string_view subject, std::string_view text) const {
  if (unicode::length(subject) > longest_subject || unicode::length(text) > longest_text)
    throw Refusal("bad_text", fmt::format("a subject has {} characters at most, and a text {}",
                                          longest_subject, longest_text));
  records::Letter letter;
  letter.mutable_subject()->assign(subject);
  letter.mutable_text()->assign(text);
  letter.set_unix_time(std::chrono::floor<std::chrono::seconds>(calendar_.utc()).time_since_epoch().count());
  return letter;
}

void Mail::post(records::Letter letter) {
  *inventories_.committer.next().add_posted_letters() = std::move(letter);
  report_posting(inventories_.committer);
}

void Mail::put_in_mailbox(Player& player, records::Letter letter) {
  records::Character& record = *player.record;
  arriving.raise(letter);
  record.set_letters_received(record.letters_received() + 1);
  letter.set_number(record.letters_received());
  *record.add_letters() = std::move(letter);
  inventories_.saves.mark_unsaved(player);
  show_new_letter(player);
}

void Mail::show_new_letter(Player& player) {
  constexpr std::size_t mailbox_bytes_per_second = std::size_t{32} << 10;
  const auto [pause, is_new] = pauses_.try_emplace(player.id);
  pause->second.has_news = !is_new;
  if (!is_new) return;
  wire::ServerMessage message = mailbox_message(*player.record);
  pause->second.ends = inventories_.zone.after(
      std::chrono::milliseconds(message.ByteSizeLong() * 1000 / mailbox_bytes_per_second));
  inventories_.saves.tell_once_stored(player, std::move(message));
}

void Mail::show_due() {
  for (auto next = pauses_.begin(); next != pauses_.end();) {
    const auto [id, pause] = *next++;
    if (inventories_.zone.now < pause.ends) continue;
    pauses_.erase(id);
    if (Player* player = as<Player>(population_.find(id)); player != nullptr && pause.has_news)
      show_new_letter(*player);
  }
}

void Mail::on_arrival(Player& player) {
  if (!player.record->letters().empty())
    send_buffer_.send(player.send_queue, mailbox_message(*player.record));
}

void Mail::show(Player& player) {
  inventories_.saves.mark_unsaved(player);
  inventories_.saves.tell_once_stored(player, mailbox_message(*player.record));
}

void add_mail(Blueprint& blueprint) {
  blueprint.add_realm_system<PostOffice>();
  blueprint.add_zone_system<Mail>();
  blueprint.add_zone_system<Collector>();
  script::InstructionSet& set = blueprint.add_zone_system<MailInstructions>();
  set.begin_topic("Parties and mail");
  set.add({.name = "send_mail",
           .parameters = {input("from"), input("subject"), input("text"), optional(name_of(category::item)),
                          number("count")},
           .can_fail = true,
           .needs_player = true,
           .stake = script::Stake::reward,
           .summary = "Puts a letter into the player's mailbox, with new items if it names any. It works "
                      "when their bag is full.",
           .example = R"(send_mail name, "Thanks", "For your help.", "gold", 5)",
           .function = builtin<&MailInstructions::send_mail>});
}

}  // namespace passerby::sim
