#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "base/ids.hpp"
#include "protocol/records.hpp"
#include "store/clearance.hpp"
#include "store/command.hpp"
#include "store/credentials.hpp"
#include "store/ledger/books.hpp"

namespace passerby::store {

/// The database could not do what was asked. It may work later.
class StoreError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Identity {
  AccountId account{};
  CharacterId character{};
  /// The character's. Only a login has it.
  std::string name;
};

struct Name {
  std::string shown;
  /// Equal for names that are too alike to tell apart.
  std::string key;
};

struct CharacterName {
  CharacterId id{};
  Name name;
};

struct Account {
  AccountId id{};
  /// Empty if it is entered by ticket alone.
  std::string password_hash;
  /// Oldest first. There is always one.
  std::vector<CharacterName> characters;
  /// As in `NewAccount`.
  std::string subject;
};

struct NewAccount {
  /// Of the account and of its first character.
  Name name;
  std::string password_hash;
  /// Who this is to the game's own login service; empty for a password account.
  std::string subject;
};

enum class Access : std::uint8_t { read_write, read_only };

enum class CommitResult : std::uint8_t {
  stored,
  /// Its owner has been claimed again since. It was not stored, and never will be.
  fenced,
};

/// Which part of a listing is wanted.
struct Paging {
  /// The `next` of the page before, or 0 for the first.
  std::uint64_t after = 0;
  std::uint32_t limit = 1000;
  /// Only the ledger can be read so.
  bool is_newest_first = false;
};

template <class Row>
struct Page {
  std::vector<Row> rows;
  /// Nothing on the last page.
  std::optional<std::uint64_t> next;
};

struct NamedClearance {
  /// Of the account's first character.
  std::string name;
  Clearance clearance;
};

struct ListedCharacter {
  Name name;
  AccountId account{};
  Clearance clearance;
  bool is_online = false;
};

/// Lines that match any of these, which may be empty.
struct LedgerFilter {
  std::vector<std::string> holders;
  std::string item;
  std::uint64_t item_id = 0;
};

/// A script's call to a service, which waits in the store until it has been taken.
struct Webhook {
  std::int64_t id = 0;
  /// For the receiver. It is the same at every try.
  std::string key;
  std::chrono::sys_seconds made;
  int tries = 0;
  records::HttpCall call;
};

/// What the simulation is told if its query could not be carried out.
inline records::Answer failure_of(const records::Query& query) {
  records::Answer answer;
  answer.set_request(query.request());
  return answer;
}

/// All that outlasts the process. Calls block, may come from any thread, and throw `StoreError`.
/// Each is one transaction.
class Store {
 public:
  virtual ~Store() = default;

  /// Nobody has served this world or registered in it.
  virtual bool is_blank() = 0;
  /// Works out what the names look like, where that is not known yet. A registration would otherwise have to.
  virtual void index_names() = 0;

  /// Both give nothing if the name, one that looks like it, or the subject is taken.
  virtual std::optional<Identity> create_account(const NewAccount& account) = 0;
  virtual std::optional<CharacterId> create_character(AccountId account, const Name& name) = 0;
  /// It ends the account's sessions. Wherever a `command` is not null, it is remembered with the change, or
  /// else `KeyTaken` is thrown.
  virtual void reset_password(AccountId account, const std::string& hash, const Command& command) = 0;
  /// The same by its owner. Throws `Refusal` if the password has changed since it was checked.
  virtual void change_password(const Proof& proof, const std::string& hash) = 0;

  /// Throws `Refusal` if the proof no longer holds.
  virtual Session open_session(const Proof& proof, const std::string& digest, std::chrono::sys_seconds start,
                               std::chrono::sys_seconds expiry) = 0;
  /// Both also give those that have expired.
  virtual std::optional<Session> find_session(const std::string& digest) = 0;
  virtual std::vector<Session> sessions(AccountId account) = 0;
  virtual void prolong_session(SessionId session, std::chrono::sys_seconds expiry) = 0;
  virtual void end_session(SessionId session) = 0;
  virtual void end_sessions(AccountId account, const Command* command) = 0;

  /// In order of name.
  virtual std::vector<ApiToken> api_tokens() = 0;
  /// Both throw `Refusal`: if the name is taken or there are too many, and if there is none of that name.
  virtual void add_api_token(const ApiToken& token, const Command& command) = 0;
  virtual void remove_api_token(const std::string& name, const Command& command) = 0;

  /// Those whose name's key contains `part` and comes after `after`, in order of that.
  virtual std::vector<ListedCharacter> search_characters(const std::string& part, const std::string& after,
                                                         std::uint32_t most) = 0;
  /// Nothing for one who was deleted.
  virtual std::optional<std::string> name_of(CharacterId character) = 0;
  virtual Account account(AccountId id) = 0;
  virtual std::optional<AccountId> find_by_name(const std::string& name_key) = 0;
  virtual std::optional<AccountId> find_by_subject(const std::string& subject) = 0;
  virtual std::optional<Identity> find_character(const std::string& name_key) = 0;

  /// Of the accounts that have ever been given one.
  virtual std::map<AccountId, Clearance> clearances() = 0;
  virtual Clearance clearance(AccountId account) = 0;
  /// Those with a role, or a ban or a mute that is in force, in order of registration.
  virtual Page<NamedClearance> clearances_in_force(const Paging& paging) = 0;
  /// `command` is remembered as `change` leaves it. A change to a ban ends the account's sessions.
  virtual void amend_clearance(AccountId account, const std::function<void(Clearance&)>& change,
                               const Command* command) = 0;

  virtual std::optional<Command> recall(const std::string& key) = 0;
  /// Throws `KeyTaken`.
  virtual void remember(const Command& command) = 0;
  /// Remembers the command and puts its order into an outbox for the realm. The commit that has the order's
  /// outcome marks the command as done, or forgets it. Gives what `undelivered_orders` would. Throws
  /// `KeyTaken`, and `Refusal` if too many wait.
  virtual std::vector<records::Envelope> post_order(const records::Order& order, const Command& command) = 0;
  /// They may be published any number of times, since the realm acts on each once.
  virtual std::vector<records::Envelope> undelivered_orders() = 0;

  /// With its account's data.
  virtual records::Character load(CharacterId character) = 0;

  /// Those that have yet to reach their mailbox.
  virtual std::vector<records::Letter> letters_for(CharacterId character) = 0;
  /// The simulation's queries, in the daemon and in tests.
  virtual std::vector<records::Answer> answer(std::span<const records::Query> queries) = 0;
  records::Answer answer(const records::Query& query) { return std::move(answer({&query, 1}).front()); }
  /// An operator's change to rows. Throws `Refusal`, and `KeyTaken`.
  virtual void transact(const records::Transaction& transaction, const Command& command) = 0;
  /// Those that are due. Each counts as tried, and nobody is given it again during the lease.
  virtual std::vector<Webhook> take_webhooks(const std::string& service, std::size_t most,
                                             std::chrono::seconds lease) = 0;
  /// It is due again after that time, or else forgotten.
  virtual void settle_webhook(const Webhook& webhook, std::optional<std::chrono::seconds> retry) = 0;

  /// Takes over a zone or the realm under a new epoch, which fences off whoever had it before. It inherits
  /// the variables that were stored under its former names.
  virtual records::Recovery claim(const std::string& owner, const std::vector<std::string>& former_names) = 0;
  records::Recovery claim(const std::string& owner) { return claim(owner, {}); }

  /// Stores all of it durably, or none. To repeat it after an error is safe, even if it had gone through.
  [[nodiscard]] virtual CommitResult commit(const records::Commit& commit) = 0;

  /// What a zone or the realm has stored, without taking it over.
  virtual std::vector<records::Entry> entries(const std::string& owner) = 0;

  virtual Books books() = 0;
  /// Oldest first.
  virtual Page<records::LedgerLine> history(const LedgerFilter& filter, const Paging& paging) = 0;
  /// All at once, for a world that is known to be small.
  std::vector<records::LedgerLine> history(const LedgerFilter& filter) {
    return history(filter, {.limit = UINT32_MAX}).rows;
  }
  /// Folds some of the lines older than `cutoff` into balances, so the books still add up. False when none
  /// was left.
  virtual bool prune_ledger(std::chrono::sys_seconds cutoff) = 0;
};

}  // namespace passerby::store
