#pragma once

#include "store/sql/database.hpp"
#include "store/store.hpp"

/// The SQL behind `Store`, by subject. The caller holds the connection, within a transaction.
namespace passerby::store::sql {

bool is_blank(Database& database);
std::optional<Identity> create_account(Database& database, const NewAccount& account);
std::optional<CharacterId> create_character(Database& database, AccountId account, const Name& name);
Account read_account(Database& database, AccountId id);
records::Character read_character(Database& database, CharacterId id);
void write_character(Database& database, records::Character character);

/// Stores the skeletons of some of the characters that have none yet. False when none is left.
bool index_some_names(Database& database);
bool has_look_alike(Database& database, const std::string& name);

/// With ledger lines for all that it holds.
void erase_account(Database& database, AccountId id);
std::map<AccountId, Clearance> read_clearances(Database& database);
Clearance read_clearance(Database& database, AccountId account);
Page<NamedClearance> read_clearances_in_force(Database& database, const Paging& paging);
std::vector<ListedCharacter> search_characters(Database& database, const std::string& part,
                                               const std::string& after, std::uint32_t most);
std::optional<std::string> read_name(Database& database, CharacterId character);
void write_clearance(Database& database, AccountId account, const Clearance& clearance);

/// Throws `Refusal` if the password has changed since it was checked.
void require_proof(Database& database, const Proof& proof);
void set_password(Database& database, AccountId account, const std::string& hash);
Session open_session(Database& database, const Proof& proof, const std::string& digest,
                     std::chrono::sys_seconds start, std::chrono::sys_seconds expiry);
std::optional<Session> read_session(Database& database, const std::string& digest);
std::vector<Session> read_sessions(Database& database, AccountId account);
void end_sessions(Database& database, AccountId account);
std::vector<ApiToken> read_api_tokens(Database& database);
void add_api_token(Database& database, const ApiToken& token);
void remove_api_token(Database& database, const std::string& name);

std::optional<Command> read_command(Database& database, const std::string& key);
void write_command(Database& database, const Command& command);
/// By the outcomes of orders that the commit has.
void settle_commands(Database& database, const records::Commit& commit);
std::vector<records::Envelope> post_order(Database& database, const records::Order& order,
                                          const Command& command);
std::vector<records::Envelope> read_undelivered_orders(Database& database);

std::vector<records::Entry> read_entries(Database& database, const std::string& owner);
/// Gives the owner a new epoch, so that no commit of an older one is stored any more.
void fence(Database& database, const std::string& owner);
/// After `fence`, for the next claim.
void leave_handover(Database& database, const std::string& owner, records::Handover handover);
records::Recovery claim(Database& database, const std::string& owner,
                        const std::vector<std::string>& former_names);
CommitResult commit(Database& database, const records::Commit& commit);
/// That of the character's account, whichever character has it.
std::optional<records::Seat> read_seat(Database& database, CharacterId character);

std::vector<records::Answer> answer_queries(Database& database, std::span<const records::Query> queries);

/// Gives the letter its recipient's id. False if there is no such character.
bool address(Database& database, records::Letter& letter);
bool has_room_for_letter(Database& database, const records::Letter& letter);
/// `since` is in seconds since 1970.
void keep_letter(Database& database, const records::Letter& letter, std::int64_t since, bool is_announced);
/// One that cannot wait for its recipient goes back, and one that cannot go back is destroyed.
void post_letter(Database& database, records::Letter letter, const std::string& owner);
void write_letters(Database& database, const records::Commit& commit);
std::vector<records::Letter> read_letters(Database& database, CharacterId recipient);
records::Answer::Letters read_letters(Database& database, const records::Query::Collection& wanted);
records::Answer::Letters read_unannounced_letters(Database& database);
bool has_expired_letters(Database& database, const records::Chores& chores);
void return_expired_letters(Database& database, const records::Chores& chores, int most);
void return_letters_of_deleted(Database& database, CharacterId character);

std::optional<records::Guild> read_guild_of(Database& database, CharacterId member);
bool is_guild_name_taken(Database& database, const std::string& name);
void write_guild(Database& database, const records::Guild& guild);
void remove_from_guild(Database& database, CharacterId character);
/// Out of the realm's entries and the outboxes, where older formats have them.
void move_letters_and_guilds_to_tables(Database& database);

bool has_room_for_webhook(Database& database, const std::string& service);
void queue_webhook(Database& database, const records::HttpCall& call);
std::vector<Webhook> read_due_webhooks(Database& database, const std::string& service, std::size_t most);
void put_off_webhook(Database& database, const Webhook& webhook, std::chrono::seconds delay);

void write_ledger(Database& database, const records::Commit& commit);
Books read_books(Database& database);
Page<records::LedgerLine> read_history(Database& database, const LedgerFilter& filter, const Paging& paging);
bool prune_ledger(Database& database, std::chrono::sys_seconds cutoff);

inline std::int64_t only_integer(const Query& row) {
  if (!row->step()) throw StoreError("the database gave no answer");
  return row->integer(0);
}

inline std::chrono::sys_seconds time_in(const Rows& row, int column) {
  return std::chrono::sys_seconds(std::chrono::seconds(row.integer(column)));
}

/// A column that holds a serialised message.
template <class Message>
Message parsed(const Rows& row, int column) {
  Message message;
  if (!message.ParseFromString(row.bytes(column)))
    throw StoreError("a stored " + message.GetTypeName() + " is damaged");
  return message;
}

template <class Message>
Message parsed(const Query& row, int column) {
  return parsed<Message>(*row, column);
}

/// From rows by their place in the listing, of which there is one beyond the limit unless it is the last
/// page.
template <class Row>
Page<Row> page_of(std::map<std::uint64_t, Row> found, const Paging& paging) {
  Page<Row> page;
  std::uint64_t last = paging.after;
  for (auto& [place, row] : found) {
    if (page.rows.size() == paging.limit) return {std::move(page.rows), last};
    page.rows.push_back(std::move(row));
    last = place;
  }
  return page;
}

}  // namespace passerby::store::sql
