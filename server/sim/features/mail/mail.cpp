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

wire::ServerMessage mailbox_message(const Player& player, const Content& content) {
  wire::ServerMessage message;
  wire::Mailbox& mailbox = *message.mutable_mailbox();
  for (const records::Letter& letter : player.record->letters()) {
    wire::Letter& shown = *mailbox.add_letters();
    shown.set_id(letter.number());
    shown.set_from(content.render({letter.from_name(), letter.from_gloss()}, player.language));
    shown.set_from_game(letter.from() == 0);
    shown.set_subject(content.render({letter.subject(), letter.subject_gloss()}, player.language));
    shown.set_text(content.render({letter.text(), letter.text_gloss()}, player.language));
    shown.set_sent(static_cast<double>(letter.unix_time()));
    if (letter.is_unread()) shown.set_unread(true);
    if (letter.returned()) shown.set_returned_from(letter.to_name());
    for (const records::Stack& stack : letter.stacks())
      *shown.add_items() = describe(stack, content, player.language);
  }
  return message;
}

auto find_letter(Player& player, std::uint32_t number) {
  auto& letters = *player.record->mutable_letters();
  const auto found =
      std::find_if(letters.begin(), letters.end(), [&](const auto& each) { return each.number() == number; });
  if (found == letters.end()) throw Refusal("unknown_letter", phrase("That letter is gone."));
  return found;
}

std::vector<Wanted> enclosures_of(const wire::SendMail& order) {
  std::vector<Wanted> wanted;
  for (const wire::Selection& selection : order.items()) wanted.push_back(Wanted::from(selection));
  return wanted;
}

void enclose(records::Letter& letter, const Goods& goods, Deal& deal) {
  if (letter.stacks().size() + goods.stacks.size() > Mail::most_stacks)
    throw Refusal("no_room", phrase("A letter holds {most} stacks at most.", {Mail::most_stacks}));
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
      auto letter = std::make_unique<records::Letter>(mail.write(run.as_name(call.value(0)).phrase(),
                                                                 run.as_text(call.value(1)).phrase(),
                                                                 run.as_text(call.value(2)).phrase()));
      letter->set_to(player.record->id());
      letter->set_to_name(player.record->name());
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

  hooks.commands
      .add(Message::kMail, Activity::move_goods, Affects::others,
           [this](const Command& command) { send(command.player, command.message); })
      .stacks = [this](const Command& command) {
    return stacks_meant({&command.player}, enclosures_of(command.message.mail()),
                        inventories_.zone.content());
  };
  hooks.commands
      .add(Message::kTakeMail, Activity::move_goods, Affects::sender,
           [this](const Command& command) { take(command.player, command.message.take_mail().letter()); })
      .stacks = [](const Command& command) {
    const auto& enclosed = find_letter(command.player, command.message.take_mail().letter())->stacks();
    return std::vector(enclosed.begin(), enclosed.end());
  };
  hooks.commands.add(Message::kReadMail, Activity::tidy_up, Affects::sender, [this](const Command& command) {
    read(command.player, command.message.read_mail().letter());
  });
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
  if (player.record->letters_size() >= most_letters)
    throw Refusal("no_room", phrase("Your own mailbox is full."));
  check_name(order.to());
  records::Letter letter = write({player.record->name()}, {order.subject()}, {order.text()});
  letter.set_to_name(order.to());
  letter.set_from(player.record->id());
  Deal deal(inventories_, "mail");
  for (const Wanted& wanted : enclosures_of(order)) enclose(letter, deal.take({&player}, wanted), deal);
  deal.close();
  post(std::move(letter));

  wire::ServerMessage confirmation;
  confirmation.mutable_mail_sent()->set_token(order.token());
  inventories_.saves.tell_once_stored(player, std::move(confirmation), PlayerSaves::Subject::outcome);
}

void Mail::read(Player& player, std::uint32_t number) {
  records::Letter& letter = *find_letter(player, number);
  if (!letter.is_unread()) return;
  letter.set_is_unread(false);
  show(player);
}

void Mail::take(Player& player, std::uint32_t number) {
  records::Letter& letter = *find_letter(player, number);
  if (letter.stacks().empty()) throw Refusal("not_enough", phrase("There is nothing in the letter."));
  Deal deal(inventories_, "mail");
  deal.put({&player}, {{letter.stacks().begin(), letter.stacks().end()}, records::holder::post});
  deal.close();
  letter.clear_stacks();
  letter.set_is_unread(false);
  show(player);
}

void Mail::remove(Player& player, std::uint32_t number) {
  const auto letter = find_letter(player, number);
  if (!letter->stacks().empty()) throw Refusal("not_empty", phrase("Take out what is in it first."));
  player.record->mutable_letters()->erase(letter);
  show(player);
  made_room.raise(player);
}

records::Letter Mail::write(PhraseView from, PhraseView subject, PhraseView text) const {
  if (unicode::length(subject.text) > longest_subject || unicode::length(text.text) > longest_text)
    throw Refusal("bad_text", phrase("A subject has {subject} characters at most, and a letter {text}.",
                                     {longest_subject, longest_text}));
  records::Letter letter;
  letter.mutable_from_name()->assign(from.text);
  letter.mutable_from_gloss()->assign(from.gloss);
  letter.mutable_subject()->assign(subject.text);
  letter.mutable_subject_gloss()->assign(subject.gloss);
  letter.mutable_text()->assign(text.text);
  letter.mutable_text_gloss()->assign(text.gloss);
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
  letter.set_is_unread(true);
  *record.add_letters() = std::move(letter);
  inventories_.saves.mark_unsaved(player);
  show_new_letter(player);
}

void Mail::show_new_letter(Player& player) {
  constexpr std::size_t mailbox_bytes_per_second = std::size_t{32} << 10;
  const auto [pause, is_new] = pauses_.try_emplace(player.id);
  pause->second.has_news = !is_new;
  if (!is_new) return;
  wire::ServerMessage message = mailbox_message(player, inventories_.zone.content());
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
    send_buffer_.send(player.send_queue, mailbox_message(player, inventories_.zone.content()));
}

void Mail::show(Player& player) {
  inventories_.saves.mark_unsaved(player);
  inventories_.saves.tell_once_stored(player, mailbox_message(player, inventories_.zone.content()));
}

void add_mail(Blueprint& blueprint) {
  blueprint.add_realm_system<PostOffice>();
  blueprint.add_zone_system<Mail>();
  blueprint.add_zone_system<Collector>();
  script::InstructionSet& set = blueprint.add_zone_system<MailInstructions>();
  set.begin_topic("Parties and mail");
  set.add({.name = "send_mail",
           .parameters = {prose("from"), prose("subject"), prose(), optional(name_of(category::item)),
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
