#include "runtime/admin/reach.hpp"

#include "base/names.hpp"
#include "base/spelling.hpp"
#include "store/data_folder.hpp"
#include "store/sqlite/sqlite_store.hpp"

namespace passerby::runtime::admin {
namespace {

/// Orders that were given up on are forgotten in time.
constexpr std::size_t most_open_orders = 256;

}  // namespace

Reach::Reach(Controls controls, std::uint64_t first_order)
    : Controls(std::move(controls)), last_order_(first_order) {
  bus.subscribe(records::address::admin, [this](const records::Envelope& envelope) {
    const std::scoped_lock lock(orders_mutex_);
    if (auto asked = orders_.extract(envelope.order_outcome().id()))
      asked.mapped().set_value(envelope.order_outcome());
  });
}

std::vector<Json> Reach::ask_every_zone(
    const std::function<std::vector<Json>(const sim::Zone&)>& look) const {
  std::vector<std::future<std::vector<Json>>> answers;
  for (const auto& [name, runner] : zones.running()) answers.push_back(runner->look(look));
  std::vector<Json> all;
  for (auto& answer : answers) std::ranges::move(await(std::move(answer)), std::back_inserter(all));
  return all;
}

bool Reach::dismiss(AccountId account, const std::string& code, const std::string& message) const {
  const std::vector<bool> had_any =
      ask_every_gate([=](Gate& gate) { return gate.dismiss(account, code, message); });
  return std::ranges::any_of(had_any, std::identity());
}

std::string Reach::order(records::Order order) {
  if (status().store.is_failing) throw Refusal("unavailable", "that must wait until saving works again");
  std::unique_lock lock(orders_mutex_);
  if (orders_.size() == most_open_orders) orders_.erase(orders_.begin());
  order.set_id(++last_order_);
  std::future<records::OrderOutcome> answer = orders_[order.id()].get_future();
  lock.unlock();

  order.set_unix_time(std::time(nullptr));
  records::Envelope envelope = records::envelope_to(records::address::realm);
  *envelope.mutable_order() = std::move(order);
  bus.publish(envelope);
  const records::OrderOutcome outcome = await(std::move(answer));
  if (!outcome.code().empty()) throw Refusal(outcome.code(), outcome.message());
  return outcome.message();
}

ZoneRunner& Reach::zone(const std::string& name) const {
  const std::map<std::string, ZoneRunner*> all = zones.running();
  if (!all.contains(name))
    throw Refusal("not_found", "there is no zone '" + name + "'" + Guess(name).consider_keys(all).hint());
  return *all.at(name);
}

store::Identity Reach::character(const std::string& name) const {
  const std::optional<store::Identity> found = store.find_character(name_key(name));
  if (!found) throw Refusal("not_found", "no character is named '" + name + "'");
  return *found;
}

std::unique_ptr<store::Store> Reach::open_reader() const {
  return store::open_sqlite(store::DataFolder::database_in(data_folder), store::Access::read_only);
}

}  // namespace passerby::runtime::admin
