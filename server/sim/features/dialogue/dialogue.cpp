#include "sim/features/dialogue/dialogue.hpp"

#include "base/plain_text.hpp"
#include "sim/core/objects/range.hpp"
#include "sim/features/dialogue/answers.hpp"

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
  task.reports_to = Task::Listener::nobody;
}

}  // namespace

void Dialogue::plug_into(Hooks& hooks) {
  using Message = wire::ClientMessage;
  hooks.components.add(conversations_);
  hooks.phases.conversations.subscribe(this, &Dialogue::abandon_strays);
  hooks.phases.conversations.subscribe(this, &Dialogue::resume_held_talks);
  hooks.phases.review.subscribe(this, &Dialogue::close_finished);
  hooks.players.screen_lost.subscribe(this, &Dialogue::let_go);
  hooks.players.leaving.subscribe(this, &Dialogue::let_go);
  hooks.players.left.subscribe(this, &Dialogue::silence);
  // A talk that sleeps may be paid for.
  interruptions_.holding_up.subscribe([this](Player& player) {
    if (with(player).task != nullptr && with(player).is_talk)
      interruptions_.hold_up(player, *with(player).task);
  });

  hooks.commands.add(Message::kTalk, Activity::talk, Affects::others, [this](const Command& command) {
    talk(command.player, command.message.talk().target());
  });
  hooks.commands.add(Message::kAnswer, Activity::answer, Affects::others,
                     [this](const Command& command) { answer(command); });
  hooks.commands.add(Message::kFarewell, Activity::idle, Affects::sender,
                     [this](const Command& command) { break_off(command.player); });
}

void Dialogue::talk(Player& player, std::uint32_t target) {
  Npc* npc = population_.visible_npc(target);
  if (npc == nullptr) throw Refusal("unknown_target", phrase("They are no longer here."));
  range::talk.require(zone_, population_, player, *npc);
  if (Scheduler::handler_of(npc, "talk") == nullptr)
    throw Refusal("nothing_to_say", phrase("They have nothing to say."));

  Conversation& conversation = with(player);
  if (conversation.task != nullptr && scheduler_.is_ready(*conversation.task)) {
    if (std::exchange(conversation.held_target, target) == 0) held_.push_back(player.id);
    return;
  }
  conversation.held_target = 0;
  if (conversation.task != nullptr) abandon(player, *conversation.task);
  Task* task = scheduler_.create(npc, {"talk", player.id, {}, player.id}, Scheduler::Room::kept);
  if (task == nullptr) throw Refusal::busy();
  begin(player, *task);
  conversation.is_talk = true;
  talked.raise(player, *npc);
  scheduler_.wake_urgently(*task);
}

void Dialogue::answer(const Command& command) {
  Conversation& conversation = with(command.player);
  wire::Answer& given = *command.message.mutable_answer();
  if (!given.text().empty()) make_plain(*given.mutable_text(), Lines::one);
  if (command.is_muted && conversation.wants == Conversation::Wants::text && !given.text().empty())
    throw muted();
  take_answer(given, conversation);
  scheduler_.wake_urgently(*conversation.task);
}

void Dialogue::break_off(Player& player) {
  const Conversation& conversation = with(player);
  if (conversation.task == nullptr || scheduler_.is_ready(*conversation.task)) return;
  // Either way it is the player who began it.
  if (conversation.is_talk || conversation.task->reports_to == Task::Listener::command)
    abandon(player, *conversation.task);
}

wire::Dialogue& Dialogue::new_page() {
  page_.mutable_dialogue()->Clear();
  return *page_.mutable_dialogue();
}

void Dialogue::show_page(Player& player, Task& speaker) {
  if (with(player).task != &speaker) begin(player, speaker);
  if (++last_prompt_ == 0) ++last_prompt_;
  page_.mutable_dialogue()->set_prompt(last_prompt_);
  page_.mutable_dialogue()->set_speaker(world::HandleTable::short_id(speaker.owner->id));
  expect_answer_to(page_.dialogue(), with(player));
  with(player).deadline = zone_.after(patience);
  dispatcher_.send_page(player, page_);
}

void Dialogue::resume_held_talks() {
  for (const ObjectId id : std::exchange(held_, {})) {
    Player* player = as<Player>(population_.find(id));
    if (player == nullptr || player->leaving || with(*player).held_target == 0) continue;
    try {
      talk(*player, std::exchange(with(*player).held_target, 0));
    } catch (const Refusal& refusal) {
      send_buffer_.refuse(*player, refusal);
    }
  }
}

void Dialogue::abandon_strays() {
  const world::Columns& columns = population_.columns();
  for (const Conversation& conversation : open_) {
    Player& player = *conversation.owner;
    if (conversation.task == nullptr || scheduler_.is_ready(*conversation.task) || player.leaving) continue;
    // It takes a step of the player's own: an NPC that wanders off, or teleports them, does not end the talk.
    const bool stepped = columns.position[player.row] != columns.last_position[player.row] &&
                         !columns.marks[player.row].teleported;
    const bool walked_away = conversation.is_talk && stepped &&
                             !range::talk.joins(zone_, population_, player, *conversation.task->owner);
    const bool idle = conversation.prompt != 0 && zone_.now >= conversation.deadline;
    if (walked_away || idle) abandon(player, *conversation.task);
  }
}

void Dialogue::let_go(Player& player) {
  Task* const& task = with(player).task;
  // What a player was told is accepted must happen, even if they are gone before its turn would come.
  if (task != nullptr && scheduler_.is_ready(*task)) scheduler_.run(*task);
  if (task != nullptr) abandon(player, *task);
  Queue<Task> unheard;
  unheard.swap(with(player).queue);
  while (!unheard.empty()) abandon(player, unheard.front());
}

void Dialogue::silence(Player& player) const {
  if (with(player).task != nullptr) Scheduler::cancel(*with(player).task);
  with(player).queue.clear_and_dispose(memory::Release());
}

void Dialogue::close_finished() {
  for (auto next = open_.begin(); next != open_.end();) {
    Conversation& conversation = *next++;
    Player& player = *conversation.owner;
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
  if (with(player).is_linked()) close(player);
  speaker.drop_watcher();
  speaker.watcher = &with(player).task;
  with(player).task = &speaker;
  with(player).is_talk = false;
  open_.push_back(with(player));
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
  leave_list<Conversation>(with(player));
  with(player).prompt = 0;
  with(player).queue.clear_and_dispose([this](Task* task) { scheduler_.wake(*task); });
  wire::ServerMessage message;
  message.mutable_farewell();
  dispatcher_.send_in_turn(player, message);
}

}  // namespace passerby::sim
