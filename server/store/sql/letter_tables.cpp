#include "base/names.hpp"
#include "store/sql/tables.hpp"

namespace passerby::store::sql {
namespace {

/// That may wait for one character. Past the first, players' letters go back. Past the second, scripts' are
/// refused.
constexpr int most_from_players = 50;
constexpr int most_from_scripts = 1000;
constexpr int parcels_at_once = 32;
constexpr int announcements_at_once = 1000;

std::vector<records::Letter> letters_in(const Query& row) {
  std::vector<records::Letter> letters;
  while (row->step()) letters.emplace_back(parsed<records::Letter>(row, 1)).set_id(row->integer(0));
  return letters;
}

void delete_letter(Database& database, std::uint64_t id) {
  database.run("DELETE FROM letters WHERE id = ?", id);
}

void turn_back_or_destroy(Database& database, records::Letter letter, const std::string& owner) {
  if (records::can_be_turned_back(letter)) {
    records::turn_back(letter);
    return post_letter(database, std::move(letter), owner);
  }
  records::Commit losses;
  losses.set_owner(owner);
  for (const records::Stack& stack : letter.stacks())
    *losses.add_ledger() = records::ledger_line(stack, records::holder::post, "", "deletion");
  write_ledger(database, losses);
}

std::vector<records::Letter> expired_letters(Database& database, const records::Chores& chores, int most) {
  return letters_in(
      database.query("SELECT id, letter FROM letters WHERE since != 0 AND since < ? ORDER BY since LIMIT ?",
                     chores.letters_before_ms() / 1000, most));
}

}  // namespace

bool address(Database& database, records::Letter& letter) {
  const Query row =
      letter.to() != 0 || letter.returned()
          ? database.query("SELECT id FROM characters WHERE id = ?", letter.to())
          : database.query("SELECT id FROM characters WHERE name_key = ?", name_key(letter.to_name()));
  if (!row->step()) return false;
  letter.set_to(row->integer(0));
  return true;
}

bool has_room_for_letter(Database& database, const records::Letter& letter) {
  return !database
              .query("SELECT 1 FROM letters WHERE recipient = ? LIMIT 1 OFFSET ?", letter.to(),
                     (letter.from() != 0 ? most_from_players : most_from_scripts) - 1)
              ->step();
}

void keep_letter(Database& database, const records::Letter& letter, std::int64_t since, bool is_announced) {
  database.run(
      "INSERT INTO letters (recipient, is_parcel, since, is_announced, letter) VALUES (?, ?, ?, ?, ?)",
      letter.to(), letter.is_parcel(), records::can_be_turned_back(letter) ? since : 0, is_announced,
      Blob{letter.SerializeAsString()});
}

void post_letter(Database& database, records::Letter letter, const std::string& owner) {
  if (!address(database, letter) ||
      (records::can_be_turned_back(letter) && !has_room_for_letter(database, letter)))
    return turn_back_or_destroy(database, std::move(letter), owner);
  keep_letter(database, letter, letter.unix_time(), false);
}

void write_letters(Database& database, const records::Commit& commit) {
  for (const std::uint64_t id : commit.collected_letters()) delete_letter(database, id);
  for (const std::uint64_t id : commit.announced_letters())
    database.run("UPDATE letters SET is_announced = 1 WHERE id = ?", id);
  for (const records::Letter& letter : commit.posted_letters()) post_letter(database, letter, commit.owner());
}

std::vector<records::Letter> read_letters(Database& database, CharacterId recipient) {
  return letters_in(
      database.query("SELECT id, letter FROM letters WHERE recipient = ? ORDER BY id", recipient));
}

records::Answer::Letters read_letters(Database& database, const records::Query::Collection& wanted) {
  records::Answer::Letters answer;
  for (const bool parcels : {true, false}) {
    const std::size_t most = parcels ? parcels_at_once : wanted.most_letters();
    std::vector<records::Letter> found = letters_in(database.query(
        "SELECT id, letter FROM letters WHERE recipient = ? AND is_parcel = ? ORDER BY id LIMIT ?",
        wanted.character(), parcels, most + 1));
    if (found.size() > most) {
      found.pop_back();
      answer.set_has_more(true);
    }
    for (records::Letter& letter : found) *answer.add_letters() = std::move(letter);
  }
  return answer;
}

records::Answer::Letters read_unannounced_letters(Database& database) {
  records::Answer::Letters answer;
  for (const Query row =
           database.query("SELECT id, recipient FROM letters WHERE is_announced = 0 ORDER BY id LIMIT ?",
                          announcements_at_once);
       row->step();) {
    records::Letter& letter = *answer.add_letters();
    letter.set_id(row->integer(0));
    letter.set_to(row->integer(1));
  }
  answer.set_has_more(answer.letters_size() == announcements_at_once);
  return answer;
}

bool has_expired_letters(Database& database, const records::Chores& chores) {
  return !expired_letters(database, chores, 1).empty();
}

void return_expired_letters(Database& database, const records::Chores& chores, int most) {
  for (records::Letter& letter : expired_letters(database, chores, most)) {
    // Only the zone that has a character takes their letters, and it may be about to.
    if (read_seat(database, CharacterId{letter.to()})) {
      database.run("UPDATE letters SET since = ? WHERE id = ?", chores.unix_ms() / 1000, letter.id());
      continue;
    }
    delete_letter(database, letter.id());
    turn_back_or_destroy(database, std::move(letter), records::address::realm);
  }
}

void return_letters_of_deleted(Database& database, CharacterId character) {
  for (records::Letter& letter : read_letters(database, character)) {
    delete_letter(database, letter.id());
    turn_back_or_destroy(database, std::move(letter), records::address::realm);
  }
}

}  // namespace passerby::store::sql
