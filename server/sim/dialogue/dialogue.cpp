#include "sim/dialogue/dialogue.hpp"

#include <fmt/core.h>

namespace passerby::sim {
namespace {

constexpr Millitiles talk_range = 3 * one_tile;
constexpr std::chrono::minutes patience{5};

}  // namespace

void Dialogue::talk(Player& player, std::uint32_t target) {
  const auto refuse = [&](std::string_view code, std::string_view why) {
    mail_.send_error(player.mailbox, code, why);
  };
  Npc* npc = as<Npc>(population_.find_short(target));
  if (npc == nullptr) return refuse("unknown_target", "no NPC has that id");
  if (!in_range(player, *npc)) return refuse("too_far", "come within 3 tiles to talk");
  if (Scheduler::handler_of(npc, "talk") == nullptr)
    return refuse("nothing_to_say", "this NPC does not talk");

  Conversation& conversation = player.conversation;
  if (conversation.task != nullptr && conversation.task->is_ready) {
    if (std::exchange(conversation.held_target, target) == 0) held_.push_back(player.id);
    return;
  }
  conversation.held_target = 0;
  if (conversation.task != nullptr) abandon(player);
  if (player.Link<Talking>::is_linked()) close(player);
  conversation.task = scheduler_.raise(npc, "talk", player.id);
  if (conversation.task == nullptr) return refuse("busy", "the zone is too busy; try again");
  conversation.task->watcher = &conversation.task;
  talking_.push_back(player);
}

void Dialogue::answer(Player& player, const wire::Answer& answer) {
  Conversation& conversation = player.conversation;
  if (conversation.task == nullptr || conversation.prompt == 0 || answer.prompt() != conversation.prompt) {
    return mail_.send_error(player.mailbox, "stale_prompt", "that prompt is not waiting for an answer");
  }
  if (conversation.choices > 0 && (answer.choice() < 0 || answer.choice() >= conversation.choices)) {
    return mail_.send_error(player.mailbox, "bad_choice",
                            fmt::format("choose from 0 to {}", conversation.choices - 1));
  }
  conversation.prompt = 0;
  conversation.answer = answer.choice();
  scheduler_.wake(*conversation.task);
}

wire::Dialogue& Dialogue::new_page() {
  page_.mutable_dialogue()->Clear();
  return *page_.mutable_dialogue();
}

void Dialogue::show_page(Player& player) {
  if (++last_prompt_ == 0) ++last_prompt_;
  page_.mutable_dialogue()->set_prompt(last_prompt_);
  player.conversation.prompt = last_prompt_;
  player.conversation.choices = page_.dialogue().choices_size();
  player.conversation.deadline = zone_.after(patience);
  mail_.send(player.mailbox, page_);
}

void Dialogue::resume_held_talks() {
  for (const ObjectId id : std::exchange(held_, {})) {
    Player* player = as<Player>(population_.find(id));
    if (player == nullptr || player->leaving || player->conversation.held_target == 0) continue;
    talk(*player, std::exchange(player->conversation.held_target, 0));
  }
}

void Dialogue::abandon_strays() {
  const world::Columns& columns = population_.columns();
  for (Player& player : talking_) {
    const Conversation& conversation = player.conversation;
    // What a player was told is accepted must happen, even if they are gone before its turn would come.
    if (player.leaving && conversation.task != nullptr && conversation.task->is_ready)
      scheduler_.run(*conversation.task);
    if (conversation.task == nullptr || conversation.task->is_ready) continue;
    // It takes a step of the player's own: an NPC that wanders off does not end the talk.
    const bool walked_away = columns.position[player.row] != columns.last_position[player.row] &&
                             !in_range(player, *conversation.task->owner);
    const bool idle = conversation.prompt != 0 && zone_.now >= conversation.deadline;
    if (walked_away || idle || player.leaving) abandon(player);
  }
}

void Dialogue::close_finished() {
  for (auto next = talking_.begin(); next != talking_.end();) {
    Player& player = *next++;
    if (player.conversation.task == nullptr) close(player);
  }
}

bool Dialogue::in_range(const Player& player, const Character& npc) const {
  return within(population_.position_of(player), population_.position_of(npc), talk_range);
}

void Dialogue::abandon(Player& player) {
  Npc* npc = as<Npc>(player.conversation.task->owner);
  Scheduler::cancel(*player.conversation.task);
  Task* handler = scheduler_.raise(npc, "abandon", player.id);
  if (handler != nullptr && player.leaving) scheduler_.run(*handler);
}

void Dialogue::close(Player& player) {
  leave_list<Talking>(player);
  player.conversation.prompt = 0;
  wire::ServerMessage message;
  message.mutable_farewell();
  mail_.send(player.mailbox, message);
}

}  // namespace passerby::sim
