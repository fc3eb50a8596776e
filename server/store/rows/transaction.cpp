#include "store/rows/transaction.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/names.hpp"
#include "store/rows/escrow.hpp"
#include "store/sql/tables.hpp"

namespace passerby::store::rows {
namespace {

using records::Step;
using records::Transfer;

/// A step cannot be done.
struct Unmet : std::exception {
  Unmet(const char* its_cause, std::string its_reason) : cause(its_cause), reason(std::move(its_reason)) {}
  const char* cause;
  std::string reason;
};

void require(bool condition, const char* cause, const char* reason) {
  if (!condition) throw Unmet(cause, reason);
}

void require_row(const std::optional<records::Row>& row) {
  require(row.has_value(), "no_row", "there is no such row");
}

[[noreturn]] void fault(std::string reason) {
  throw Unmet("fault", std::move(reason));
}

/// It is added, as 0, in its place among the names.
records::ScriptValue& field_for(records::ScriptRecord& record, const std::string& name) {
  auto& fields = *record.mutable_fields();
  const auto place = std::ranges::lower_bound(fields, name, {}, &records::Variable::name) - fields.begin();
  if (place == fields.size() || fields[static_cast<int>(place)].name() != name) {
    fields.Add()->set_name(name);
    std::rotate(fields.pointer_begin() + place, fields.pointer_end() - 1, fields.pointer_end());
  }
  return *fields[static_cast<int>(place)].mutable_value();
}

Consignment::Goods goods_in(const Step& step) {
  const Transfer& transfer = step.transfer();
  return {{transfer.stacks().begin(), transfer.stacks().end()},
          transfer.are_new() ? "" : records::holder::character(transfer.character()),
          "script " + step.origin()};
}

/// Works on copies of the rows, and writes nothing before every step has been done.
class Attempt {
 public:
  Attempt(Tables& tables, const records::Transaction& transaction)
      : tables_(tables), transaction_(transaction), consignment_(transaction.unix_ms()) {}

  /// Throws `Unmet`.
  void take(const Step& step) {
    switch (step.action_case()) {
      case Step::kRequire:
        require_row(row_of(step));
        return require(step.require() == 0 || row_of(step)->version() == step.require(), "changed",
                       "the row has changed");
      case Step::kRequireAbsence: return require(!row_of(step), "row_exists", "the row is there already");
      case Step::kPut: *edit(step).mutable_fields() = step.put(); return check_size(step);
      case Step::kUpdate:
        edit(step);
        for (const records::Variable& field : step.update().fields())
          field_for(*edit(step).mutable_fields(), field.name()) = field.value();
        return check_size(step);
      case Step::kAdd: add(step); return check_size(step);
      case Step::kRemove: return remove(step.table(), draft_of(step));
      case Step::kLifetimeMs:
        require_row(row_of(step));
        return edit(step).set_expiry_ms(
            step.lifetime_ms() == 0 ? 0 : transaction_.unix_ms() + step.lifetime_ms());
      case Step::kTransfer: return transfer(step);
      case Step::kLetter: return begin_letter(step.letter());
      case Step::kWebhook:
        if (!sql::has_room_for_webhook(tables_.database(), step.webhook().service()))
          fault("too many webhooks wait for that service");
        return webhooks_.push_back(&step.webhook());
      case Step::ACTION_NOT_SET: return;
    }
  }

  void write(const std::string& owner) {
    for (auto& [name, draft] : drafts_) {
      if (!draft.is_changed) continue;
      if (draft.after) draft.after->set_version(transaction_.id());
      tables_.replace(name.first, draft.before ? &*draft.before : nullptr,
                      draft.after ? &*draft.after : nullptr);
    }
    consignment_.dispatch(tables_.database(), owner);
    for (const records::HttpCall* webhook : webhooks_) sql::queue_webhook(tables_.database(), *webhook);
  }

 private:
  struct Draft {
    std::optional<records::Row> before;
    std::optional<records::Row> after;
    bool is_changed = false;
  };

  Draft& draft_of(const Step& step) {
    const auto [entry, is_new] = drafts_.try_emplace({step.table(), encode_key(step.key())});
    Draft& draft = entry->second;
    if (!is_new) return draft;
    draft.after = draft.before = tables_.load(step.table(), entry->first.second);
    if (draft.after && has_expired(*draft.after, transaction_.unix_ms())) remove(step.table(), draft);
    return draft;
  }

  const std::optional<records::Row>& row_of(const Step& step) { return draft_of(step).after; }

  /// It is made if there is none.
  records::Row& edit(const Step& step) {
    Draft& draft = draft_of(step);
    draft.is_changed = true;
    if (!draft.after) *draft.after.emplace().mutable_key() = step.key();
    return *draft.after;
  }

  void remove(const std::string& table, Draft& draft) {
    if (!draft.after) return;
    consignment_.return_items_of(table, *draft.after);
    draft.after.reset();
    draft.is_changed = true;
  }

  void check_size(const Step& step) {
    const records::Row& row = edit(step);
    if (row.fields().ByteSizeLong() > records::most_row_bytes)
      fault(fmt::format("a row may have {} bytes at most", records::most_row_bytes));
    if (!tables_.can_index(step.table(), row))
      fault(fmt::format("a row's key and the fields of an index may have {} bytes at most",
                        Ordering::longest_entry));
  }

  void add(const Step& step) {
    const Step::Addition& addition = step.add();
    records::ScriptValue& field = field_for(*edit(step).mutable_fields(), addition.field());
    if (field.value_case() > records::ScriptValue::kInteger)
      fault(fmt::format("the field '{}' is no number", addition.field()));
    std::int64_t sum = 0;
    if (__builtin_add_overflow(field.integer(), addition.amount(), &sum))
      fault(fmt::format("the field '{}' would overflow", addition.field()));
    require(sum >= addition.least() && sum <= addition.most(), "out_of_bounds", "the sum is out of bounds");
    field.set_integer(sum);
  }

  void transfer(const Step& step) {
    const Transfer& order = step.transfer();
    const bool comes_from_row = order.stacks().empty();
    const std::string row = records::holder::row(step.table(), step.key());
    if (comes_from_row || order.destination() == Transfer::DESTINATION_ROW) require_row(row_of(step));
    Consignment::Goods goods = goods_in(step);
    if (comes_from_row) {
      std::optional<std::vector<records::Stack>> taken = withdraw(edit(step), order);
      require(taken.has_value(), "too_few", "the row holds fewer");
      goods.stacks = std::move(*taken);
      goods.from = row;
    }
    switch (order.destination()) {
      case Transfer::DESTINATION_ROW:
        require(deposit(edit(step), order), "row_full", "the row can hold no more stacks");
        return consignment_.hand_over(goods, row);
      case Transfer::DESTINATION_LETTER: return consignment_.enclose(goods);
      case Transfer::DESTINATION_BAG: return consignment_.send_to_bag(goods, order.character());
      default: return consignment_.hand_over(goods, "");
    }
  }

  void begin_letter(records::Letter letter) {
    require(sql::address(tables_.database(), letter), "no_character", "there is no such character");
    require(sql::has_room_for_letter(tables_.database(), letter), "mailbox_full",
            "too many letters wait for that character");
    consignment_.begin_letter(std::move(letter));
  }

  Tables& tables_;
  const records::Transaction& transaction_;
  /// By table and key.
  std::map<std::pair<std::string, std::string>, Draft> drafts_;
  Consignment consignment_;
  std::vector<const records::HttpCall*> webhooks_;
};

void refund(sql::Database& database, const records::Transaction& transaction, const std::string& owner) {
  Consignment back(transaction.unix_ms());
  for (const Step& step : transaction.steps()) {
    if (!step.transfer().are_new()) back.send_to_bag(goods_in(step), step.transfer().character());
  }
  back.dispatch(database, owner);
}

}  // namespace

std::optional<records::Answer::Refusals::Refusal> carry_out(Tables& tables,
                                                            const records::Transaction& transaction,
                                                            const std::string& owner) {
  const Step* present = &Step::default_instance();
  try {
    require(!transaction.is_cancelled(), "not_in_bag", "the bag held fewer");
    Attempt attempt(tables, transaction);
    for (const Step& step : transaction.steps()) attempt.take(*(present = &step));
    attempt.write(owner);
    return std::nullopt;
  } catch (const Unmet& unmet) {
    refund(tables.database(), transaction, owner);
    records::Answer::Refusals::Refusal refusal;
    refusal.set_transaction(transaction.id());
    refusal.set_cause(unmet.cause);
    refusal.set_table(present->table());
    refusal.set_message(transaction.is_cancelled() ? unmet.reason
                                                   : fmt::format("{}: the transaction is refused, since {}",
                                                                 present->origin(), unmet.reason));
    refusal.set_is_condition(transaction.is_cancelled() || present->has_require() ||
                             present->has_require_absence() || refusal.cause() == "out_of_bounds");
    return refusal;
  }
}

}  // namespace passerby::store::rows
