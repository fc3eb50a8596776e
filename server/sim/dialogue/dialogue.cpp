#include "sim/dialogue/dialogue.hpp"

#include "sim/dialogue/answers.hpp"
#include "sim/movement/reach.hpp"

namespace passerby::sim {
namespace {

constexpr std::chrono::minutes patience{5};

/// Makes the task a fresh one for a handler of the script that it runs, which a reload may have replaced.
void restart(Task& task, const script::Handler& handler) {
  leave_list<Waiter>(task);
  script::Fiber& fiber = task.fiber;
  fiber = {.image = std::move(fiber.image), .variables = std::move(fiber.variables), .next = handler.entry};
  script::Value* variable = fiber.variables.begin();
  for (const script::Variable& declared : fiber.image->program().fiber_variables)
    *variable++ = fiber.image->constants()[declared.initial];
  task.is_main = task.is_superseded = false;
}

}  // namespace

void Dialogue::talk(Player& player, std::uint32_t target) {
  const auto refuse = [&](std::string_view code, std::string_view why) {
    mail_.send_error(player.mailbox, code, why);
  };
  Npc* npc = population_.visible_npc(target);
  if (npc == nullptr) return refuse("unknown_target", "no NPC has that id");
  if (!reach::talk.joins(zone_, population_, player, *npc)) {
    const Refusal refusal = reach::talk.refusal(population_, player, *npc);
    return refuse(refusal.code(), refusal.what());
  }
  if (Scheduler::handler_of(npc, "talk") == nullptr)
    return refuse("nothing_to_say", "this NPC does not talk");

  Conversation& conversation = player.conversation;
  if (conversation.task != nullptr && scheduler_.is_ready(*conversation.task)) {
    if (std::exchange(conversation.held_target, target) == 0) held_.push_back(player.id);
    return;
  }
  conversation.held_target = 0;
  if (conversation.task != nullptr) abandon(player, *conversation.task);
  Task* task = scheduler_.create(npc, {"talk", player.id, {}, player.id}, Scheduler::Room::kept);
  if (task == nullptr) return refuse("busy", "the zone is too busy; try again");
  begin(player, *task);
  conversation.is_talk = true;
  quests_.credit(player, Objective::Kind::talk, npc->name.view());
  scheduler_.wake_urgently(*task);
}

void Dialogue::answer(Player& player, const wire::Answer& answer) {
  take_answer(answer, player.conversation);
  scheduler_.wake_urgently(*player.conversation.task);
}

void Dialogue::break_off(Player& player) {
  const Conversation& conversation = player.conversation;
  if (conversation.task != nullptr && conversation.is_talk && !scheduler_.is_ready(*conversation.task))
    abandon(player, *conversation.task);
}

wire::Dialogue& Dialogue::new_page() {
  page_.mutable_dialogue()->Clear();
  return *page_.mutable_dialogue();
}

void Dialogue::show_page(Player& player, Task& speaker) {
  if (player.conversation.task != &speaker) begin(player, speaker);
  if (++last_prompt_ == 0) ++last_prompt_;
  page_.mutable_dialogue()->set_prompt(last_prompt_);
  page_.mutable_dialogue()->set_speaker(world::HandleTable::short_id(speaker.owner->id));
  expect_answer_to(page_.dialogue(), player.conversation);
  player.conversation.deadline = zone_.after(patience);
  dispatcher_.send_page(player, page_);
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
    if (conversation.task == nullptr || scheduler_.is_ready(*conversation.task) || player.leaving) continue;
    // It takes a step of the player's own: an NPC that wanders off, or teleports them, does not end the talk.
    const bool stepped = columns.position[player.row] != columns.last_position[player.row] &&
                         !columns.marks[player.row].teleported;
    const bool walked_away = conversation.is_talk && stepped &&
                             !reach::talk.joins(zone_, population_, player, *conversation.task->owner);
    const bool idle = conversation.prompt != 0 && zone_.now >= conversation.deadline;
    if (walked_away || idle) abandon(player, *conversation.task);
  }
}

void Dialogue::let_go(Player& player) {
  Task* const& task = player.conversation.task;
  // What a player was told is accepted must happen, even if they are gone before its turn would come.
  if (task != nullptr && scheduler_.is_ready(*task)) scheduler_.run(*task);
  if (task != nullptr) abandon(player, *task);
  Queue<Task> unheard;
  unheard.swap(player.conversation.queue);
  while (!unheard.empty()) abandon(player, unheard.front());
}

void Dialogue::silence(Player& player) {
  if (player.conversation.task != nullptr) Scheduler::cancel(*player.conversation.task);
  player.conversation.queue.clear_and_dispose(memory::Release());
}

void Dialogue::close_finished() {
  for (auto next = talking_.begin(); next != talking_.end();) {
    Player& player = *next++;
    Conversation& conversation = player.conversation;
    if (Task* task = conversation.task) {
      const bool is_at_other_work =
          !conversation.is_talk && conversation.prompt == 0 && !scheduler_.is_ready(*task);
      if (task->owner->retired && !task->is_last_words) {
        abandon(player, *task);
      } else if (is_at_other_work) {
        if (task->is_superseded) {
          Scheduler::cancel(*task);
        } else {
          task->drop_watcher();
        }
      }
    }
    if (conversation.task == nullptr) close(player);
  }
}

void Dialogue::begin(Player& player, Task& speaker) {
  if (player.Link<Talking>::is_linked()) close(player);
  speaker.drop_watcher();
  speaker.watcher = &player.conversation.task;
  player.conversation.task = &speaker;
  player.conversation.is_talk = false;
  talking_.push_back(player);
}

void Dialogue::abandon(Player& player, Task& task) {
  const script::Handler* handler = task.fiber.image->program().handler("abandon");
  if (handler == nullptr) return Scheduler::cancel(task);
  task.drop_watcher();
  restart(task, *handler);
  task.player = player.id;
  task.is_last_words = task.owner->retired;
  task.has_kept_room = true;
  if (player.leaving || player.logging_out) {
    scheduler_.run(task);
  } else {
    scheduler_.wake_urgently(task);
  }
}

void Dialogue::close(Player& player) {
  leave_list<Talking>(player);
  player.conversation.prompt = 0;
  player.conversation.queue.clear_and_dispose([this](Task* task) { scheduler_.wake(*task); });
  wire::ServerMessage message;
  message.mutable_farewell();
  dispatcher_.send_in_turn(player, message);
}

}  // namespace passerby::sim
