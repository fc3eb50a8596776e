#include "sim/core/commits/committer.hpp"

#include <utility>

#include "base/ensure.hpp"

namespace passerby::sim {
namespace {

constexpr std::chrono::seconds longest_wait{10};
constexpr int most_ledger_lines = 100'000;
constexpr int most_transactions = 10'000;
/// It leaves room for what is under way.
constexpr std::uint32_t most_ids = 4'000'000'000;

}  // namespace

Committer::Committer(std::string address, const records::Recovery& stored, TickRate rate)
    : Outbox(std::move(address), stored, rate),
      epoch_(stored.epoch()),
      longest_wait_(rate.covering(longest_wait)) {}

void Committer::checkpoint(Archive& archive) {
  Outbox::checkpoint(archive);
  archive(epoch_, last_id_, next_, entries_, entries_owner_, touched_, last_cut_, stored_, inherited_,
          overdue_);
}

std::uint64_t Committer::new_id() {
  ensure(++last_id_ != 0, "an epoch has enough ids");
  return last_id();
}

void Committer::erase(const std::string& key) {
  records::Entry blank;
  blank.set_key(key);
  put(blank);
}

bool Committer::acknowledge(std::uint64_t number) {
  if (is_idle() || number != last_cut_ - inherited_) return false;
  stored_ = last_cut_;
  on_stored();
  return true;
}

void Committer::begin_epoch(std::uint64_t epoch) {
  ensure(is_idle(), "a zone moves only once its commits are stored");
  epoch_ = epoch;
  last_id_ = 0;
  inherited_ = last_cut_;
}

bool Committer::is_congested(Tick now) const {
  return (!is_idle() && now >= overdue_) || next_.ledger_size() >= most_ledger_lines ||
         next_.transactions_size() >= most_transactions || last_id_ >= most_ids;
}

std::optional<records::Commit> Committer::cut(Tick now) {
  if (!has_anything_to_store()) return std::nullopt;
  for (auto& [key, entry] : entries_) *next_.add_entries() = std::move(entry);
  entries_.clear();
  Outbox::add_to(next_, now);
  next_.set_owner(address());
  next_.set_epoch(epoch_);
  next_.set_number(++last_cut_ - inherited_);
  next_.set_tick(now.number);
  touched_ = false;
  overdue_ = now + longest_wait_;
  return std::exchange(next_, {});
}

}  // namespace passerby::sim
