#include <sodium.h>

#include <array>
#include <ctime>

#include "store/sql/tables.hpp"

namespace passerby::store::sql {
namespace {

constexpr std::int64_t most_waiting_webhooks = 100'000;

/// It is random, so that a world which is restored or copied repeats none.
std::string new_idempotency_key() {
  std::array<unsigned char, 16> bytes{};
  randombytes_buf(bytes.data(), bytes.size());
  std::array<char, 2 * bytes.size() + 1> digits{};
  return sodium_bin2hex(digits.data(), digits.size(), bytes.data(), bytes.size());
}

}  // namespace

bool has_room_for_webhook(Database& database, const std::string& service) {
  // The span of their numbers bounds how many there are, and needs no count.
  const std::int64_t span =
      only_integer(database.query("SELECT coalesce((SELECT max(id) FROM webhooks WHERE service = ?1) - "
                                  "(SELECT min(id) FROM webhooks WHERE service = ?1), 0)",
                                  service));
  return span < most_waiting_webhooks ||
         !database
              .query("SELECT 1 FROM webhooks WHERE service = ? LIMIT 1 OFFSET ?", service,
                     most_waiting_webhooks - 1)
              ->step();
}

void queue_webhook(Database& database, const records::HttpCall& call) {
  database.run("INSERT INTO webhooks (service, key, made, due, tries, request) VALUES (?, ?, ?, 0, 0, ?)",
               call.service(), new_idempotency_key(), std::time(nullptr), Blob{call.SerializeAsString()});
}

std::vector<Webhook> read_due_webhooks(Database& database, const std::string& service, std::size_t most) {
  std::vector<Webhook> due;
  for (const Query row = database.query("SELECT id, key, made, tries, request FROM webhooks WHERE service = "
                                        "? AND due <= ? ORDER BY due, id LIMIT ?",
                                        service, std::time(nullptr), most);
       row->step();)
    due.push_back({row->integer(0), row->bytes(1), time_in(*row, 2), static_cast<int>(row->integer(3)),
                   parsed<records::HttpCall>(row, 4)});
  return due;
}

void put_off_webhook(Database& database, const Webhook& webhook, std::chrono::seconds delay) {
  database.run("UPDATE webhooks SET due = ?, tries = ? WHERE id = ?", std::time(nullptr) + delay.count(),
               webhook.tries, webhook.id);
}

}  // namespace passerby::store::sql
