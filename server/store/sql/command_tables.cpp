#include <ctime>

#include "base/refusal.hpp"
#include "store/sql/tables.hpp"

namespace passerby::store::sql {
namespace {

using records::address::admin;
using records::address::realm;

constexpr std::uint64_t most_undelivered_orders = 1024;

/// Commands from before it have expired.
std::int64_t earliest_kept() {
  return std::time(nullptr) - std::chrono::seconds(Command::lifetime).count();
}

/// The sequence number up to which the realm has stored that it acted on them. This stands in for receipts,
/// which would go to a node that may be gone.
std::uint64_t last_order_read(Database& database) {
  const Query row = database.query("SELECT entry FROM entries WHERE owner = ? AND key = ?", realm,
                                   std::string("cursor/") + admin);
  return row->step() ? parsed<records::Entry>(row, 0).cursor().read() : 0;
}

std::vector<records::Envelope> orders_after(Database& database, std::uint64_t sequence) {
  std::vector<records::Envelope> orders;
  const Query row = database.query(
      "SELECT envelope FROM outbox WHERE owner = ? AND recipient = ? AND sequence > ? ORDER BY sequence",
      admin, realm, sequence);
  while (row->step()) orders.push_back(parsed<records::Envelope>(row, 0));
  return orders;
}

}  // namespace

std::optional<Command> read_command(Database& database, const std::string& key) {
  const Query row = database.query(
      "SELECT request, answer, order_id, is_done FROM commands WHERE key = ? AND unix_time >= ?", key,
      earliest_kept());
  if (!row->step()) return std::nullopt;
  return Command{key, row->bytes(0), row->bytes(1), static_cast<std::uint64_t>(row->integer(2)),
                 row->integer(3) != 0};
}

void write_command(Database& database, const Command& command) {
  database.take_turn();
  if (read_command(database, command.key)) throw KeyTaken();
  database.run("DELETE FROM commands WHERE key = ?", command.key);
  // Each new one clears a few that have expired, so the table never grows beyond its busiest month.
  database.run(
      "DELETE FROM commands WHERE key IN (SELECT key FROM commands WHERE unix_time < ? ORDER BY unix_time "
      "LIMIT 16)",
      earliest_kept());
  database.run("INSERT INTO commands VALUES (?, ?, ?, ?, ?, ?)", command.key, Blob{command.request},
               command.answer, command.order, command.is_done, std::time(nullptr));
}

void settle_commands(Database& database, const records::Commit& commit) {
  for (const records::Envelope& envelope : commit.envelopes()) {
    if (!envelope.has_order_outcome()) continue;
    const records::OrderOutcome& outcome = envelope.order_outcome();
    if (outcome.code().empty()) {
      database.run(
          "UPDATE commands SET is_done = 1, answer = coalesce(nullif(answer, ''), ?) "
          "WHERE order_id = ? AND is_done = 0",
          outcome.message(), outcome.id());
    } else {
      database.run("DELETE FROM commands WHERE order_id = ? AND is_done = 0", outcome.id());
    }
  }
}

std::vector<records::Envelope> post_order(Database& database, const records::Order& order,
                                          const Command& command) {
  write_command(database, {command.key, command.request, command.answer, order.id(), false});
  const std::uint64_t read = last_order_read(database);
  database.run("DELETE FROM outbox WHERE owner = ? AND recipient = ? AND sequence <= ?", admin, realm, read);
  std::vector<records::Envelope> orders = orders_after(database, read);
  if (orders.size() >= most_undelivered_orders)
    throw Refusal("busy", "many orders wait for the realm; try again");

  records::Envelope& envelope = orders.emplace_back(records::envelope_to(realm));
  envelope.set_from(admin);
  envelope.set_sequence(read + orders.size());
  *envelope.mutable_order() = order;
  database.run("INSERT INTO outbox VALUES (?, ?, ?, ?)", admin, realm, envelope.sequence(),
               Blob{envelope.SerializeAsString()});
  return orders;
}

std::vector<records::Envelope> read_undelivered_orders(Database& database) {
  return orders_after(database, last_order_read(database));
}

}  // namespace passerby::store::sql
