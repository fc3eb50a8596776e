#pragma once

#include <map>
#include <optional>
#include <string>

#include "base/ids.hpp"
#include "sim/core/checkpoint/archive.hpp"
#include "sim/core/commits/outbox.hpp"

namespace passerby::sim {

/// Gathers what a zone or the realm must store, and cuts it into commits. A commit is stored whole or
/// not at all, and its envelopes leave only afterwards.
///
/// One commit is with the store at a time, and the next grows meanwhile. So a slow store gets fewer,
/// larger commits, and never holds up a tick.
class Committer : public Outbox {
 public:
  Committer(std::string address, const records::Recovery& stored, TickRate rate);

  [[nodiscard]] std::uint64_t epoch() const { return epoch_; }
  /// An id that nothing else has had or will have.
  [[nodiscard]] std::uint64_t new_id();

  [[nodiscard]] std::uint64_t last_id() const { return records::first_id_of(epoch_) + last_id_; }
  [[nodiscard]] std::uint32_t ids_used() const { return last_id_; }
  /// For a run that is undone, and whose ids nobody saw.
  void take_back_ids(std::uint32_t used_before) { last_id_ = used_before; }

  void save(const records::Character& character) { *next_.add_characters() = character; }
  /// Whose entries are put from now on: a home's, or with "" its own.
  void keep_entries_for(std::string owner) { entries_owner_ = std::move(owner); }
  void put(const records::Entry& entry) { (entries_[entry.key()] = entry).set_owner(entries_owner_); }
  void erase(const std::string& key);
  void note(const records::LedgerLine& line) { *next_.add_ledger() = line; }
  void erase_account(AccountId account) {
    next_.add_erased_accounts(raw(account));
    touch();
  }
  /// The commit that is being gathered, for what a feature has the store do.
  [[nodiscard]] records::Commit& next() {
    touch();
    return next_;
  }
  /// For one who gives no receipt, such as the gateway. It leaves once, when the next commit is stored.
  void send_once_stored(records::Envelope envelope) {
    *next_.add_envelopes() = std::move(envelope);
    touch();
  }
  /// Asks for a commit even if nothing else has changed, so that the tick is stored.
  void touch() { touched_ = true; }

  /// Whether that was the commit that is with the store.
  bool acknowledge(std::uint64_t number);
  /// After a move to another node. It must be idle.
  void begin_epoch(std::uint64_t epoch);
  [[nodiscard]] bool is_idle() const { return stored_ == last_cut_; }

  /// Nothing waits to be stored, and no envelope for its receipt.
  [[nodiscard]] bool is_at_rest() const { return is_idle() && !has_anything_to_store() && !has_unanswered(); }
  /// The one that is being gathered.
  [[nodiscard]] CommitNumber next_number() const { return CommitNumber{last_cut_ + 1}; }
  [[nodiscard]] bool is_stored(CommitNumber number) const { return raw(number) <= stored_; }

  /// The store is so far behind, or the epoch so nearly out of ids, that no more items may move.
  [[nodiscard]] bool is_congested(Tick now) const;

  /// Nothing if there is nothing to store.
  std::optional<records::Commit> cut(Tick now);

  [[nodiscard]] auto state() const {
    return std::tuple_cat(Outbox::state(),
                          std::tie(last_id_, next_, entries_, touched_, last_cut_, stored_, overdue_));
  }
  void checkpoint(Archive& archive);

 private:
  [[nodiscard]] bool has_anything_to_store() const {
    return touched_ || !next_.characters().empty() || !next_.ledger().empty() || !entries_.empty() ||
           has_news();
  }

  std::uint64_t epoch_;
  std::uint32_t last_id_ = 0;
  Ticks longest_wait_;
  records::Commit next_;
  /// By key, so that only the last change to each is written.
  std::map<std::string, records::Entry> entries_;
  std::string entries_owner_;
  bool touched_ = false;
  std::uint64_t last_cut_ = 0;
  std::uint64_t stored_ = 0;
  /// How many of them were cut in earlier epochs. The store counts from 1 in each.
  std::uint64_t inherited_ = 0;
  Tick overdue_;
};

}  // namespace passerby::sim
