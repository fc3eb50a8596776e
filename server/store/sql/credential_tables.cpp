#include <fmt/format.h>

#include <iterator>
#include <sstream>

#include "base/refusal.hpp"
#include "store/sql/tables.hpp"

namespace passerby::store::sql {
namespace {

constexpr std::int64_t most_api_tokens = 1000;

Session session_in(const Rows& row) {
  return {static_cast<SessionId>(row.integer(0)), static_cast<AccountId>(row.integer(1)), time_in(row, 2),
          time_in(row, 3)};
}

void spend_ticket(Database& database, const Proof& proof, std::chrono::sys_seconds now) {
  // Another node's clock may be behind, and it would still take the ticket.
  database.run("DELETE FROM spent_tickets WHERE expiry < ?", now - std::chrono::hours(1));
  if (database.query("SELECT 1 FROM spent_tickets WHERE digest = ?", proof.ticket_digest)->step())
    throw Refusal("bad_ticket", "the ticket has a jti, and has been used");
  database.run("INSERT INTO spent_tickets VALUES (?, ?)", proof.ticket_digest, proof.ticket_expiry);
}

}  // namespace

void require_proof(Database& database, const Proof& proof) {
  database.take_turn();
  if (!database
           .query("SELECT 1 FROM accounts WHERE id = ? AND coalesce(password_hash, '') = ?", proof.account,
                  proof.password_hash)
           ->step())
    throw Refusal("bad_login", phrase("The name or the password is wrong."));
}

void set_password(Database& database, AccountId account, const std::string& hash) {
  end_sessions(database, account);
  database.run("UPDATE accounts SET password_hash = ? WHERE id = ?", hash, account);
}

Session open_session(Database& database, const Proof& proof, const std::string& digest,
                     std::chrono::sys_seconds start, std::chrono::sys_seconds expiry) {
  require_proof(database, proof);
  if (!proof.ticket_digest.empty()) spend_ticket(database, proof, start);
  const auto id = static_cast<SessionId>(only_integer(
      database.query("INSERT INTO sessions (account, digest, start, expiry) VALUES (?, ?, ?, ?) RETURNING id",
                     proof.account, digest, start, expiry)));
  database.run(
      "DELETE FROM sessions WHERE account = ?1 AND id NOT IN "
      "(SELECT id FROM sessions WHERE account = ?1 AND expiry > ?2 ORDER BY id DESC LIMIT ?3)",
      proof.account, start, Session::most_for_an_account);
  return {id, proof.account, start, expiry};
}

std::optional<Session> read_session(Database& database, const std::string& digest) {
  const Query row =
      database.query("SELECT id, account, start, expiry FROM sessions WHERE digest = ?", digest);
  return row->step() ? std::optional(session_in(*row)) : std::nullopt;
}

std::vector<Session> read_sessions(Database& database, AccountId account) {
  std::vector<Session> all;
  const Query row = database.query(
      "SELECT id, account, start, expiry FROM sessions WHERE account = ? ORDER BY id", account);
  while (row->step()) all.push_back(session_in(*row));
  return all;
}

void end_sessions(Database& database, AccountId account) {
  database.take_turn();
  database.run("DELETE FROM sessions WHERE account = ?", account);
}

std::vector<ApiToken> read_api_tokens(Database& database) {
  std::vector<ApiToken> all;
  for (const Query row = database.query("SELECT name, digest, scope, made FROM api_tokens ORDER BY name");
       row->step();) {
    std::istringstream scope(row->bytes(2));
    all.push_back(
        {row->bytes(0), row->bytes(1), {std::istream_iterator<std::string>(scope), {}}, time_in(*row, 3)});
  }
  return all;
}

void add_api_token(Database& database, const ApiToken& token) {
  database.take_turn();
  if (database.query("SELECT 1 FROM api_tokens WHERE name = ?", token.name)->step())
    throw Refusal("name_taken", "there is a token of that name; revoke it first");
  if (only_integer(database.query("SELECT count(*) FROM api_tokens")) >= most_api_tokens)
    throw Refusal("no_room", "there are 1,000 tokens; revoke one first");
  database.run("INSERT INTO api_tokens VALUES (?, ?, ?, ?)", token.name, token.digest,
               fmt::to_string(fmt::join(token.scope, " ")), token.made);
}

void remove_api_token(Database& database, const std::string& name) {
  if (!database.query("SELECT 1 FROM api_tokens WHERE name = ?", name)->step())
    throw Refusal("not_found", "no token is named '" + name + "'");
  database.run("DELETE FROM api_tokens WHERE name = ?", name);
}

}  // namespace passerby::store::sql
