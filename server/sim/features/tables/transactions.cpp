#include "sim/features/tables/transactions.hpp"

#include "sim/core/commits/realm_messages.hpp"
#include "sim/core/objects/population.hpp"
#include "sim/core/scripting/scheduler.hpp"

namespace passerby::sim {
namespace {

constexpr int most_steps = 1000;
constexpr std::size_t most_transaction_bytes = std::size_t{1} << 20;
/// With each step counted as a kilobyte more, since the store's time goes by steps.
constexpr std::size_t most_bytes_in_a_commit = std::size_t{32} << 20;
constexpr std::size_t bytes_of_a_step = 1024;

bool may_post(const records::Step& step) {
  return step.has_letter() || step.has_transfer() || step.has_remove();
}

}  // namespace

std::optional<Transactions::Refused> Transactions::refusal_in(const records::Answer& verdict) {
  const auto& refusals = verdict.refusals().refusals();
  return refusals.empty() ? std::nullopt : std::optional(refusals[0]);
}

void Transactions::plug_into(Hooks& hooks) {
  hooks.phases.committing.subscribe(this, &Transactions::ask_for_verdicts);
}

records::Transaction& Transactions::begin(Run& run) {
  if (open_) return *open_;
  if (inventories_.committer.is_congested(zone_.now) || bytes_in_commit_ >= most_bytes_in_a_commit)
    throw Fault("tables cannot be changed while saving is behind");
  run.weigh(4 * Run::heavy);
  is_awaited_ = false;
  bytes_ = 0;
  run.journal().on_undo([this] { open_.reset(); });
  run.journal().on_commit([this, &run] { submit(run); });
  return open_.emplace();
}

void Transactions::add(Run& run, const Call& call, records::Step step) {
  records::Transaction& transaction = begin(run);
  step.set_origin(call.script_and_line());
  bytes_ += step.ByteSizeLong();
  if (transaction.steps_size() == most_steps || bytes_ > most_transaction_bytes)
    throw Fault("a transaction may have {} steps and {} bytes at most", most_steps, most_transaction_bytes);
  run.charge(10);
  run.weigh(6 * Run::heavy + 2 * step.GetCachedSize());
  *transaction.add_steps() = std::move(step);
}

void Transactions::cancel(Run& run) {
  begin(run).set_is_cancelled(true);
}

bool Transactions::has_begun_a_letter() const {
  return open_ && std::ranges::any_of(open_->steps(), &records::Step::has_letter);
}

std::optional<Transactions::Refused> Transactions::take_verdict(Run& run) {
  return refusal_in(inquiries_.take_answer(run));
}

Outcome Transactions::await_verdict() {
  if (!open_) throw Fault("this run has no transaction; nothing may wait between its steps and 'confirm'");
  is_awaited_ = true;
  return Outcome::await();
}

void Transactions::submit(Run& run) {
  Committer& committer = inventories_.committer;
  records::Transaction& transaction = *committer.next().add_transactions() =
      *std::exchange(open_, std::nullopt);
  transaction.set_id(committer.new_id());
  transaction.set_unix_ms(calendar_.utc().time_since_epoch().count());
  bytes_in_commit_ += bytes_ + bytes_of_a_step * transaction.steps().size();

  Pending& pending = uncut_.emplace_back(Pending{transaction.id()});
  for (const records::Step& step : transaction.steps()) {
    if (step.has_transfer()) pending.characters.insert(CharacterId{step.transfer().character()});
  }
  // So that what the run tells them waits until it is stored.
  if (Player* player = as<Player>(population_.find(run.task->player)))
    inventories_.saves.await_next_commit(*player);
  if (std::ranges::any_of(transaction.steps(), may_post)) report_posting(committer);
  has_loose_end_ = run.task->reports_to == Task::Listener::api_caller && !is_awaited_;
  if (is_awaited_) pending.verdict = requests_.open(after_verdict_(), run.task);
}

void Transactions::ask_for_verdicts() {
  bytes_in_commit_ = 0;
  if (uncut_.empty()) return;
  // First, so that a fiber which goes on finds its parcel in the bag.
  std::set<CharacterId> characters;
  for (Pending& pending : uncut_) characters.merge(pending.characters);
  for (const CharacterId character : characters) {
    if (Player* player = population_.player_of(character)) collector_.collect(*player);
  }
  ask_for_refusals(std::exchange(uncut_, {}));
}

void Transactions::ask_for_refusals(std::vector<Pending> batch) {
  unanswered_ += batch.size();
  records::Query query;
  query.set_refusals(inventories_.committer.address());
  store_.ask(std::move(query), after_refusals_(std::move(batch)));
}

void Transactions::settle(const std::vector<Pending>& batch, const records::Answer::Refusals& refusals) {
  const auto& all = refusals.refusals();
  for (const Pending& pending : batch) {
    const auto refusal = std::ranges::lower_bound(all, pending.transaction, {}, &Refused::transaction);
    records::Answer verdict;
    if (refusal != all.end() && refusal->transaction() == pending.transaction) {
      *verdict.mutable_refusals()->add_refusals() = *refusal;
      inventories_.committer.next().add_read_refusals(pending.transaction);
      // As a failure is a fault where no `iffail` follows.
      if (refusal->cause() == "fault" || (!pending.verdict && !refusal->is_condition()))
        zone_.output.log.push_back({LogLine::Kind::fault, refusal->message()});
    }
    if (!pending.verdict) continue;
    verdict.set_request(raw(*pending.verdict));
    requests_.answer(verdict);
  }
}

}  // namespace passerby::sim
