#include "sim/features/vetting/vetting.hpp"

#include "sim/core/state.hpp"
#include "sim/features/vetting/command_records.hpp"

namespace passerby::sim {
namespace {

constexpr std::size_t most_cases_of_a_player = 16;
constexpr std::size_t most_proposals = 1024;

bool is_about_the_same_items(const Submission& one, const Submission& other) {
  const auto identity = [](const records::Stack& stack) { return std::tuple(stack.item(), stack.id()); };
  return std::ranges::equal(one.stacks, other.stacks, {}, identity, identity) &&
         std::ranges::equal(one.implied, other.implied, is_about_the_same_items);
}

/// For a handler that has given no reason.
Refusal bare_refusal() {
  return {"refused", phrase("You cannot do that.")};
}

}  // namespace

void Vetting::plug_into(Hooks& hooks) {
  table_ = &hooks.commands;
  note_handled_kinds();
  hooks.reload.rebinding.subscribe([this](const Replaced&) { note_handled_kinds(); });
  hooks.commands.holding.subscribe(
      [this](const Command& command, bool& is_held) { is_held = is_held || take_up(command); });
  hooks.commands.obeyed.subscribe(this, &Vetting::tell_of_outcome);
  hooks.commands.checking_in_transit.subscribe([this](const wire::ClientMessage& command) {
    if (vetted_.contains(command.body_case())) throw in_transit();
  });
  hooks.envelopes[records::Envelope::kProposal].subscribe(
      [this](const records::Envelope& envelope) { take_up(envelope.proposal()); });
  hooks.players.leaving.subscribe(this, &Vetting::turn_down_all_of);
  hooks.phases.held_commands.subscribe(this, &Vetting::review);
  hooks.phases.after_scripts.subscribe(this, &Vetting::review);
  hooks.planning_sleep.subscribe([this](Tick& due) {
    if (!cases_.empty()) due = zone_.now;
  });
  scheduler_.ran.subscribe([this](const Task& task, script::Stop stop, bool) { on_run(task, stop); });
}

bool Vetting::refuse(const Run& run, const Refusal& refusal) {
  Case* open = case_before(*run.task);
  if (open != nullptr) open->refusal = refusal;
  return open != nullptr;
}

Outcome Vetting::amend(Run& run, const script::Literal::Fields& fields) {
  Case* open = case_before(*run.task);
  if (open == nullptr) throw Fault("only a '.before' handler has a command to amend");
  if (open->is_about_the_implied)
    throw Fault("this is only a part of another command, and cannot be amended");
  Submission amended = *open->submission;
  set_fields(amended.message, fields);
  try {
    require_unchanged(*open->submission);
    if (auto* player = as<Player>(population_.find(amended.player)))
      amended = submission_of({*player, amended.message, false});
  } catch (const Refusal& refusal) {
    open->refusal = refusal;
    return Outcome::abort();
  }
  if (!is_about_the_same_items(amended, *open->submission))
    run.journal().on_commit([this, open] { ask_items_again(*open); });
  run.journal().assign<std::shared_ptr<const Submission>>(open->submission,
                                                          std::make_shared<Submission>(std::move(amended)));
  return Outcome::next();
}

/// The items that are meant now have had no say, and those that were no longer have one.
void Vetting::ask_items_again(Case& open) const {
  constexpr std::uint8_t most_turns = 8;
  if (++open.turns > most_turns) open.refusal = bare_refusal();
  const auto is_about_items = [](const Witness& each) {
    return !each.guest.empty() || each.is_of_the_implied;
  };
  std::erase_if(open.witnesses, is_about_items);
  std::deque<Witness> anew = witnesses_.of(*open.submission, ".before");
  std::erase_if(anew, std::not_fn(is_about_items));
  open.witnesses.insert(open.witnesses.begin(), anew.begin(), anew.end());
}

bool Vetting::is_among(const std::set<int>& kinds, const Command& command) const {
  if (kinds.empty() || kinds.contains(command.message.body_case())) return !kinds.empty();
  const auto& implies = table_->entries.at(command.message.body_case()).implies;
  const std::optional<wire::ClientMessage> implied = implies ? implies(command) : std::nullopt;
  return implied && kinds.contains(implied->body_case());
}

void Vetting::note_handled_kinds() {
  vetted_.clear();
  followed_.clear();
  const google::protobuf::Descriptor& type = *wire::ClientMessage::descriptor();
  for (int index = 0; index < type.field_count(); ++index) {
    const google::protobuf::FieldDescriptor& kind = *type.field(index);
    if (zone_.content().handled_events.contains(".before " + kind.name())) vetted_.insert(kind.number());
    if (zone_.content().handled_events.contains(".after " + kind.name())) followed_.insert(kind.number());
  }
}

bool Vetting::take_up(const Command& command) {
  obeying_.reset();
  if (command.is_vetted || !is_among(vetted_, command)) {
    if (is_among(followed_, command))
      obeying_ = {submission_of(command), committer_.last_id(), scheduler_.runs_undone()};
    return false;
  }
  const auto held = cases_of_player_.find(command.player.id);
  if (held != cases_of_player_.end() && held->second == most_cases_of_a_player)
    throw Refusal("too_fast", phrase("Wait a moment before you send more."));
  open({std::make_shared<Submission>(submission_of(command)), command.is_muted});
  return true;
}

void Vetting::take_up(const records::Proposal& proposal) {
  Submission submission;
  submission.message.mutable_create_character()->set_name(proposal.name());
  Case opened{.submission = std::make_shared<Submission>(std::move(submission)), .proposal = proposal};
  if (const auto held = cases_of_player_.find(ObjectId::none);
      held != cases_of_player_.end() && held->second >= most_proposals)
    opened.refusal = Refusal::busy();
  open(std::move(opened));
}

void Vetting::open(Case opened) {
  opened.witnesses = witnesses_.of(*opened.submission, ".before");
  ++cases_of_player_[opened.submission->player];
  cases_.emplace(++last_case_, std::move(opened));
  advance(last_case_);
}

void Vetting::advance(std::uint64_t number) {
  Case& open = cases_.at(number);
  const ObjectId sender = open.submission->player;
  const Player* player = as<Player>(population_.find(sender));
  const bool is_moot = !open.proposal && (player == nullptr || (open.has_waited && player->leaving));
  try {
    while (!is_moot && open.task == nullptr && !open.refusal) {
      if (open.has_waited) require_unchanged(*open.submission);
      if (open.witnesses.empty()) break;
      call_next(open, number);
    }
  } catch (const Refusal& refusal) {
    open.refusal = refusal;
  }
  if (open.task != nullptr) {
    open.has_waited = true;
    return;
  }
  if (--cases_of_player_[sender] == 0) cases_of_player_.erase(sender);
  if (is_moot) open.refusal = bare_refusal();
  close(cases_.extract(number).mapped());
}

void Vetting::call_next(Case& open, std::uint64_t number) {
  const Witness witness = std::move(open.witnesses.front());
  open.witnesses.pop_front();
  Task* task = witnesses_.call(witness, *open.submission, ".before");
  if (task == nullptr) return;
  task->reports_to = Task::Listener::command;
  open.task = task;
  open.owner = witness.owner;
  open.is_about_the_implied = witness.is_of_the_implied;
  case_of_task_[task] = number;
  scheduler_.has_budget() ? scheduler_.run(*task) : scheduler_.wake_urgently(*task);
}

void Vetting::close(const Case& closed) {
  if (auto* player = as<Player>(population_.find(closed.submission->player))) {
    if (closed.is_answered) return;
    if (closed.refusal) return send_buffer_.refuse(*player, *closed.refusal);
    wire::ClientMessage message = closed.submission->message;
    return commands_.obey(
        {.player = *player, .message = message, .is_muted = closed.is_muted, .is_vetted = true});
  }
  if (!closed.proposal) return;
  records::Ruling& ruling =
      *zone_.output.envelopes.emplace_back(records::envelope_to(records::address::gateway)).mutable_ruling();
  *ruling.mutable_proposal() = *closed.proposal;
  ruling.mutable_proposal()->set_name(closed.submission->message.create_character().name());
  if (!closed.refusal) return;
  ruling.set_code(closed.refusal->code());
  ruling.set_reason(closed.refusal->reason().text);
  ruling.set_gloss(closed.refusal->reason().gloss);
}

/// A fiber also ends without a last run: with its owner, or with its conversation.
bool Vetting::has_lost_its_fiber(const Case& open) const {
  const Character* owner = population_.character(open.owner);
  const auto is_its_own = [&](const Task& each) {
    const auto known =
        each.reports_to == Task::Listener::command ? case_of_task_.find(&each) : case_of_task_.end();
    return &each == open.task && known != case_of_task_.end() && &cases_.at(known->second) == &open;
  };
  return open.task != nullptr && (owner == nullptr || std::ranges::none_of(owner->tasks, is_its_own));
}

void Vetting::turn_down_all_of(Player& player) {
  for (auto& [number, open] : cases_) {
    if (open.submission->player == player.id && !std::exchange(open.is_answered, true))
      send_buffer_.refuse(player, bare_refusal());
  }
}

void Vetting::review() {
  for (auto next = cases_.begin(); next != cases_.end();) {
    auto& [number, open] = *next++;
    if (has_lost_its_fiber(open)) {
      if (const auto known = case_of_task_.find(open.task);
          known != case_of_task_.end() && known->second == number)
        case_of_task_.erase(known);
      open.task = nullptr;
      open.refusal = bare_refusal();
    }
    if (open.task == nullptr) advance(number);
  }
}

void Vetting::on_run(const Task& task, script::Stop stop) {
  Case* open = stop == script::Stop::waiting ? nullptr : case_before(task);
  if (open == nullptr) return;
  case_of_task_.erase(&task);
  open->task = nullptr;
  if (stop != script::Stop::success && !open->refusal) open->refusal = bare_refusal();
}

Vetting::Case* Vetting::case_before(const Task& task) {
  const auto found =
      task.reports_to == Task::Listener::command ? case_of_task_.find(&task) : case_of_task_.end();
  return found == case_of_task_.end() ? nullptr : &cases_.at(found->second);
}

void Vetting::tell_of_outcome(const Command& command) {
  if (!obeying_) return;
  auto [submission, last_id, runs_undone] = *std::exchange(obeying_, std::nullopt);
  // An item's or a skill's script has taken it back.
  if (scheduler_.runs_undone() != runs_undone) return;
  // Loot and wares have only now become single items.
  std::vector<records::Stack> made;
  for (const records::Stack& stack : command.player.record->bag().stacks()) {
    const bool is_new = stack.id() > last_id && stack.id() <= committer_.last_id();
    if (is_new && (command.message.has_pickup() || command.message.has_buy())) made.push_back(stack);
  }
  if (!made.empty()) submission.stacks = std::move(made);
  for (const Witness& witness : witnesses_.of(submission, ".after")) {
    if (Task* task = witnesses_.call(witness, submission, ".after")) scheduler_.run(*task);
  }
}

Submission Vetting::submission_of(const Command& command) const {
  Submission submission{command.player.id, command.message};
  const CommandTable::Entry& entry = table_->entries.at(command.message.body_case());
  if (entry.stacks) submission.stacks = entry.stacks(command);
  if (std::optional<wire::ClientMessage> implied = entry.implies ? entry.implies(command) : std::nullopt)
    submission.implied.push_back(submission_of({command.player, *implied, false}));
  // So that a handler can read the target's properties without a test.
  const script::Literal fields = fields_of(command.message);
  if (const script::Literal* target = fields.field("target");
      target != nullptr && *target->integer() != 0 &&
      population_.find_short(static_cast<std::uint32_t>(*target->integer())) == nullptr)
    throw Refusal("unknown_target", phrase("They are no longer here."));
  return submission;
}

/// While a handler waits, the player could put something else into the slot that it has looked at.
void Vetting::require_unchanged(const Submission& submission) const {
  auto* player = as<Player>(population_.find(submission.player));
  if (player == nullptr) return;
  wire::ClientMessage message = submission.message;
  if (!is_about_the_same_items(submission_of({*player, message, false}), submission))
    throw Refusal("stale_revision", phrase("Your things have changed meanwhile. Try again."));
}

}  // namespace passerby::sim
