#pragma once

#include <map>
#include <optional>

#include "sim/core/checkpoint/archive.hpp"
#include "sim/core/commits/committer.hpp"
#include "sim/core/players/commands.hpp"
#include "sim/core/scripting/builtin.hpp"
#include "sim/features/vetting/witnesses.hpp"

namespace passerby::sim {

/// Lets scripts refuse or change any command, and act on one that was obeyed.
///
/// A command that has `.before` handlers becomes a **case**. They run one after another, mostly at once, and
/// the command is obeyed when the last has ended well. One that ends in any other way refuses it, so a fault
/// in a rule opens no hole.
class Vetting {
 public:
  Vetting(ZoneContext& zone, const Population& population, Scheduler& scheduler, SendBuffer& send_buffer,
          const Committer& committer, Commands& commands, const Witnesses& witnesses)
      : zone_(zone),
        population_(population),
        scheduler_(scheduler),
        send_buffer_(send_buffer),
        committer_(committer),
        commands_(commands),
        witnesses_(witnesses) {}

  void plug_into(Hooks& hooks);

  /// False if the running fiber has no case before it.
  bool refuse(const Run& run, const Refusal& refusal);
  /// Throws `script::Fault` if it has none.
  Outcome amend(Run& run, const script::Literal::Fields& fields);

  [[nodiscard]] auto state() const { return std::tie(cases_, last_case_); }
  void checkpoint(Archive& archive) {
    // A fiber may have ended since the last review, which a null pointer would not say.
    if (!archive.is_reading() &&
        std::ranges::any_of(cases_, [this](const auto& each) { return has_lost_its_fiber(each.second); }))
      throw Archive::NotNow();
    archive(state(), case_of_task_, cases_of_player_);
  }

 private:
  struct Case {
    [[nodiscard]] auto state() const { return std::tie(submission, proposal, witnesses, owner, has_waited); }
    void checkpoint(Archive& archive) {
      archive(state(), is_muted, task, is_about_the_implied, turns, refusal, is_answered);
    }

    std::shared_ptr<const Submission> submission;
    bool is_muted = false;
    /// In place of a player.
    std::optional<records::Proposal> proposal;
    std::deque<Witness> witnesses;
    /// The handler that is under way, if any, and whose it is.
    const Task* task = nullptr;
    ObjectId owner = ObjectId::none;
    bool is_about_the_implied = false;
    bool has_waited = false;
    /// How often it has been amended to be about other items.
    std::uint8_t turns = 0;
    std::optional<Refusal> refusal;
    /// Its player is leaving, and has been told that it will not be obeyed.
    bool is_answered = false;
  };

  /// The command that is being obeyed, if it has `.after` handlers.
  struct Obeying {
    Submission submission;
    std::uint64_t last_id = 0;
    std::uint64_t runs_undone = 0;
  };

  void note_handled_kinds();
  /// Whether there are handlers of those kinds for it, or for what it implies.
  [[nodiscard]] bool is_among(const std::set<int>& kinds, const Command& command) const;
  void ask_items_again(Case& open) const;
  /// Whether it has become a case. Throws `Refusal`.
  bool take_up(const Command& command);
  void take_up(const records::Proposal& proposal);
  void open(Case opened);
  /// Up to a handler that waits, or to the end.
  void advance(std::uint64_t number);
  void call_next(Case& open, std::uint64_t number);
  void close(const Case& closed);
  void turn_down_all_of(Player& player);
  [[nodiscard]] bool has_lost_its_fiber(const Case& open) const;
  void review();
  void on_run(const Task& task, script::Stop stop);
  [[nodiscard]] Case* case_before(const Task& task);
  void tell_of_outcome(const Command& command);

  /// Each throws `Refusal`.
  [[nodiscard]] Submission submission_of(const Command& command) const;
  void require_unchanged(const Submission& submission) const;

  ZoneContext& zone_;
  const Population& population_;
  Scheduler& scheduler_;
  SendBuffer& send_buffer_;
  const Committer& committer_;
  Commands& commands_;
  const Witnesses& witnesses_;
  const CommandTable* table_ = nullptr;

  /// The kinds of command that any script has such a handler for.
  std::set<int> vetted_;
  std::set<int> followed_;
  std::map<std::uint64_t, Case> cases_;
  std::uint64_t last_case_ = 0;
  /// Only ever looked up, so the addresses cannot leak into the simulation.
  std::map<const Task*, std::uint64_t> case_of_task_;
  std::map<ObjectId, std::size_t> cases_of_player_;
  std::optional<Obeying> obeying_;
};

}  // namespace passerby::sim
