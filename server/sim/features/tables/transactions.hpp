#pragma once

#include <deque>

#include "sim/core/checkpoint/archive.hpp"
#include "sim/core/commits/continuation.hpp"
#include "sim/core/scripting/builtin.hpp"
#include "sim/core/scripting/inquiries.hpp"
#include "sim/features/mail/collector.hpp"

namespace passerby::sim {

/// Gathers all that a run does to tables into one **transaction**, which the store carries out with the
/// zone's next commit, and brings back whether it was refused.
///
/// The zone never knows a row for certain, so it does not decide. What a step takes from a bag is gone at
/// once, and the store sends it back as a parcel if it refuses. So items are in one place whenever a crash
/// comes.
class Transactions {
 public:
  Transactions(ZoneContext& zone, const Population& population, Inquiries& inquiries, Requests& requests,
               StoreQueries& store, Inventories& inventories, const Calendar& calendar, Collector& collector)
      : zone_(zone),
        population_(population),
        inquiries_(inquiries),
        requests_(requests),
        store_(store),
        inventories_(inventories),
        calendar_(calendar),
        collector_(collector) {}

  void plug_into(Hooks& hooks);

  /// Adds a step to the run's transaction, which is begun if need be. Too many are a fault.
  void add(Run& run, const Call& call, records::Step step);
  /// A step has failed in the zone, so the others must not stand alone.
  void cancel(Run& run);
  [[nodiscard]] bool has_begun_a_letter() const;
  using Refused = records::Answer::Refusals::Refusal;
  /// For a built-in that waits for the verdict. When it is called again, it takes that.
  Outcome await_verdict();
  [[nodiscard]] std::optional<Refused> take_verdict(Run& run);
  /// Just after each run that is reported. Gives whether that has left a transaction which nobody waits for.
  bool take_loose_end() { return std::exchange(has_loose_end_, false); }
  /// For that transaction.
  void follow(Requests::Resume on_verdict) { uncut_.back().verdict = requests_.open(std::move(on_verdict)); }
  [[nodiscard]] static std::optional<Refused> refusal_in(const records::Answer& verdict);

  [[nodiscard]] auto state() const { return std::tie(uncut_, unanswered_); }
  void checkpoint(Archive& archive) { archive(state(), has_loose_end_, bytes_in_commit_); }

 private:
  struct Pending {
    std::uint64_t transaction = 0;
    /// For the fiber that waits, if one does.
    std::optional<RequestId> verdict;
    /// Those who may get a parcel.
    std::set<CharacterId> characters;
  };

  records::Transaction& begin(Run& run);
  void submit(Run& run);
  /// Just before a commit is cut, so that the answers come right behind it.
  void ask_for_verdicts();
  void ask_for_refusals(std::vector<Pending> batch);
  void settle(const std::vector<Pending>& batch, const records::Answer::Refusals& refusals);

  ZoneContext& zone_;
  const Population& population_;
  Inquiries& inquiries_;
  Requests& requests_;
  StoreQueries& store_;
  Inventories& inventories_;
  const Calendar& calendar_;
  Collector& collector_;
  /// The present run's.
  std::optional<records::Transaction> open_;
  bool is_awaited_ = false;
  bool has_loose_end_ = false;
  std::size_t bytes_ = 0;
  /// Those of the commit that is being gathered.
  std::vector<Pending> uncut_;
  std::size_t unanswered_ = 0;
  std::size_t bytes_in_commit_ = 0;

  Continuation<> after_verdict_{requests_, std::bind_front(&Inquiries::resume, &inquiries_)};
  Continuation<std::vector<Pending>> after_refusals_{
      requests_, [this](const records::Answer& answer, Task*, const std::vector<Pending>& batch) {
        unanswered_ -= batch.size();
        answer.has_refusals() ? settle(batch, answer.refusals()) : ask_for_refusals(batch);
      }};
};

}  // namespace passerby::sim
